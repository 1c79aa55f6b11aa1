package dev.vaterite.variant;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.JsonTokenId;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads strict JSON into a builder, as one value wherever the builder expects one. Numbers are exact up to 38 digits;
 * with more, or with an exponent, they are doubles. Reusable; not thread-safe.
 *
 * <p>Bad text is an {@link ErrorCode#INVALID_JSON}, a refused duplicate a {@link ErrorCode#VARIANT_DUPLICATE_KEY}, and
 * too deep or large a value a {@link ErrorCode#LIMIT_EXCEEDED}. After any of them, reset the builder.
 */
public final class VariantJsonReader {
    private static final JsonFactory FACTORY = new InPlaceJsonParser.Factory(new JsonFactoryBuilder()
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .disable(JsonFactory.Feature.FAIL_ON_SYMBOL_HASH_OVERFLOW)
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .streamReadConstraints(StreamReadConstraints.builder()
                    // The builder enforces the depth.
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxStringLength(Variant.MAX_SIZE)
                    .maxNameLength(Variant.MAX_SIZE)
                    .maxNumberLength(Variant.MAX_SIZE)
                    .build()));

    /** The parts of Jackson's messages that speak of its settings, which users cannot reach. */
    private static final Pattern JACKSON_ADVICE = Pattern.compile(
            ": enable `.*| \\((start marker at|for \\w+ starting at|not recognized as one since|consider enabling) .*|, from `[^`]*`"
                    + "|(?<=end-of-input) in (null|[A-Z_]+)$");

    private static final int LONG_DIGITS = 18;

    /** A parser remembers the keys that it has met, so it is replaced after this much text. */
    private static final int BYTES_PER_PARSER = 4 << 20;

    private static final Spares<VariantJsonReader> STRICT_SPARES = new Spares<>(() -> new VariantJsonReader(false));
    private static final Spares<VariantJsonReader> LENIENT_SPARES = new Spares<>(() -> new VariantJsonReader(true));

    private final boolean allowDuplicateKeys;
    private @Nullable InPlaceJsonParser idle;
    private long bytesParsed;

    /** A reader for which the last of duplicate keys wins, or else they are an error. */
    public VariantJsonReader(boolean allowDuplicateKeys) {
        this.allowDuplicateKeys = allowDuplicateKeys;
    }

    static void readOnce(String json, boolean allowDuplicateKeys, VariantBuilder into) {
        Spares<VariantJsonReader> spares = allowDuplicateKeys ? LENIENT_SPARES : STRICT_SPARES;
        VariantJsonReader reader = spares.take();
        reader.read(json, into);
        spares.give(reader);
    }

    /** The factory whose parsers suit {@link #read(JsonParser, VariantBuilder)}. It takes bytes to be UTF-8. */
    public static JsonFactory factory() {
        return FACTORY;
    }

    /** Reads UTF-8 text that holds exactly one value. */
    public void read(byte[] utf8, int offset, int length, VariantBuilder into) {
        int invalid = Utf8.firstInvalid(utf8, offset, length);
        if (invalid >= 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_JSON, "invalid JSON at byte " + (invalid - offset + 1) + ": it is not UTF-8");
        }
        readWhole(utf8, offset, length, into);
    }

    /** Reads text that holds exactly one value. */
    public void read(String json, VariantBuilder into) {
        byte[] utf8 = Utf8.encodeExactly(json);
        if (utf8 == null) {
            throw new VateriteException(ErrorCode.INVALID_JSON, "invalid JSON: the text has an unpaired surrogate");
        }
        readWhole(utf8, 0, utf8.length, into);
    }

    /** Reads the value that starts at the parser's current token, and consumes it: ask for the next token then. */
    public void read(JsonParser parser, VariantBuilder into) {
        try {
            readValue(parser, into);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    /** Our error for one that a parser threw. */
    public static VateriteException failure(IOException cause) {
        if (!(cause instanceof JsonProcessingException problem)) {
            return new VateriteException(ErrorCode.IO_ERROR, "cannot read JSON: " + cause.getMessage(), cause);
        }
        JsonLocation location = problem.getLocation();
        String place = "";
        if (location != null) {
            place = (location.getLineNr() > 1 ? " at line " + location.getLineNr() + "," : " at") + " column "
                    + location.getColumnNr();
        }
        String reason = JACKSON_ADVICE.matcher(problem.getOriginalMessage()).replaceAll("");
        return new VateriteException(ErrorCode.INVALID_JSON, "invalid JSON" + place + ": " + reason, cause);
    }

    private void readWhole(byte[] utf8, int offset, int length, VariantBuilder into) {
        // Jackson holds a key, or a string with escapes, as characters.
        Heap.requireBriefly(2L * length);
        try {
            // A parser that fails is left in mid-value, so it becomes idle again only on success.
            InPlaceJsonParser parser = idle;
            idle = null;
            if (parser == null) {
                parser = (InPlaceJsonParser) FACTORY.createParser(utf8, offset, length);
                bytesParsed = 0;
            }
            parser.restart(utf8, offset, length);
            parser.nextToken();
            readValue(parser, into);
            if (!parser.isAtEnd()) {
                parser.nextToken();
                throw refusal(parser, "more text follows the value");
            }
            bytesParsed += length;
            if (bytesParsed < BYTES_PER_PARSER) {
                idle = parser;
            } else {
                parser.close();
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void readValue(JsonParser parser, VariantBuilder into) throws IOException {
        int depth = 0;
        for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
            switch (token.id()) {
                case JsonTokenId.ID_FIELD_NAME -> {
                    if (!into.keyIfWellFormed(parser.currentName())) {
                        throw refusal(parser, "a key has an unpaired surrogate");
                    }
                }
                case JsonTokenId.ID_STRING -> readString(parser, into);
                case JsonTokenId.ID_NUMBER_INT, JsonTokenId.ID_NUMBER_FLOAT -> readNumber(parser, into);
                case JsonTokenId.ID_TRUE -> into.appendBoolean(true);
                case JsonTokenId.ID_FALSE -> into.appendBoolean(false);
                case JsonTokenId.ID_NULL -> into.appendNull();
                case JsonTokenId.ID_START_OBJECT -> into.beginObject();
                case JsonTokenId.ID_START_ARRAY -> into.beginArray();
                case JsonTokenId.ID_END_OBJECT -> into.endObject(allowDuplicateKeys);
                case JsonTokenId.ID_END_ARRAY -> into.endArray();
                default -> throw refusal(parser, "unexpected " + token);
            }
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return;
            }
        }
        throw new JsonParseException(parser, "the text ends where a value should be");
    }

    private static void readString(JsonParser parser, VariantBuilder into) throws IOException {
        if (parser instanceof InPlaceJsonParser inPlace && inPlace.appendPlainString(into)) {
            return;
        }
        byte[] utf8 = Utf8.encodeExactly(parser.getText());
        if (utf8 == null) {
            throw refusal(parser, "a string has an unpaired surrogate");
        }
        into.appendUtf8(utf8, 0, utf8.length);
    }

    private static void readNumber(JsonParser parser, VariantBuilder into) throws IOException {
        char[] text = parser.getTextCharacters();
        int start = parser.getTextOffset();
        int end = start + parser.getTextLength();
        boolean negative = text[start] == '-';
        long magnitude = 0;
        int digits = 0;
        int scale = 0;
        for (int i = negative ? start + 1 : start; i < end; i++) {
            int digit = text[i] - '0';
            if (digit >= 0 && digit <= 9) {
                magnitude = 10 * magnitude + digit;
                digits += digits > 0 || digit > 0 ? 1 : 0;
            } else if (text[i] == '.') {
                scale = end - i - 1;
            } else {
                digits = Integer.MAX_VALUE;
                break;
            }
        }
        if (Math.max(digits, scale) > VariantBytes.MAX_PRECISION) {
            double value = parser.getDoubleValue();
            if (Double.isInfinite(value)) {
                throw refusal(parser, "the number " + Errors.excerpt(parser.getText()) + " is beyond a double's range");
            }
            into.appendDouble(value);
        } else if (digits > LONG_DIGITS + 1 || magnitude < 0) {
            // Nineteen digits never wrap past the sign bit, so a negative magnitude means that a long is too small.
            into.appendExact(new BigDecimal(text, start, end - start));
        } else if (scale == 0) {
            into.appendLong(negative ? -magnitude : magnitude);
        } else {
            into.appendDecimal(negative ? -magnitude : magnitude, scale);
        }
    }

    private static JsonParseException refusal(JsonParser parser, String reason) {
        return new JsonParseException(parser, reason, parser.currentTokenLocation());
    }
}
