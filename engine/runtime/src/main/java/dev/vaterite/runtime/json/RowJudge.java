package dev.vaterite.runtime.json;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantJsonReader;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Has the codec decide about a row that the scanner declined. */
final class RowJudge {
    /**
     * What the codec found.
     *
     * @param position where the value ends, or else where it goes wrong
     * @param error what is wrong, without a place
     */
    record Verdict(int position, @Nullable VateriteException error) {
        static Verdict invalid(int position, String reason) {
            return new Verdict(position, new VateriteException(ErrorCode.INVALID_JSON, "invalid JSON: " + reason));
        }
    }

    private RowJudge() {}

    /** Judges the first value in a range. */
    static Verdict judge(byte[] text, int start, int limit) {
        Verdict verdict = parse(text, start, limit);
        // Jackson lets some ill-formed sequences pass, and misreads a well-formed one outside a string.
        int examined = Math.min(limit, verdict.position() + (verdict.error() == null ? 0 : RowScanner.LOOKAHEAD));
        int invalid = Utf8.firstInvalid(text, start, examined - start);
        return invalid < 0 || invalid > verdict.position()
                ? verdict
                : Verdict.invalid(invalid, "the text is not UTF-8");
    }

    private static Verdict parse(byte[] text, int start, int limit) {
        Heap.requireBriefly(2L * (limit - start));
        try (JsonParser parser = VariantJsonReader.factory().createParser(text, start, limit - start)) {
            parser.nextToken();
            new VariantJsonReader(true).read(parser, new VariantBuilder());
            return new Verdict(start + (int) parser.currentLocation().getByteOffset(), null);
        } catch (IOException e) {
            return refusal(start, limit, VariantJsonReader.failure(e));
        } catch (VateriteException e) {
            e.rethrowIfOutOfMemory();
            return refusal(start, limit, e);
        }
    }

    /** Jackson's own line and column count from the row's start, so they are dropped. */
    private static Verdict refusal(int start, int limit, VateriteException error) {
        if (error.getCause() instanceof JsonProcessingException cause && cause.getLocation() != null) {
            int position = (int)
                    Math.min(limit, start + Math.max(0, cause.getLocation().getByteOffset()));
            return new Verdict(
                    position, VariantJsonReader.failure(new JsonParseException(null, cause.getOriginalMessage())));
        }
        return new Verdict(start, error);
    }
}
