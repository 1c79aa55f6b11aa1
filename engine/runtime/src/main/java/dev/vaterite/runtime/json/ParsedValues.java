package dev.vaterite.runtime.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantJsonReader;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Builds a column's variants with the codec, from values that are lined up so that one parser reads them all. */
final class ParsedValues {
    private final TextWindow window;
    private final RowSpans spans;
    private final VariantJsonReader reader = new VariantJsonReader(true);
    private final VariantBuilder builder = new VariantBuilder().allowDuplicateKeys(true);
    private final ByteSink linedUp = new ByteSink();
    private final ByteSink value = new ByteSink();

    ParsedValues(TextWindow window, RowSpans spans) {
        this.window = window;
        this.spans = spans;
    }

    /**
     * One variant for each of the first {@code count} rows; NULL where {@code needed}, if given, is false.
     *
     * @param path the way from a row's root to the values
     */
    VariantVector build(
            WantedPaths.Target target,
            VariantPath path,
            Shape wanted,
            int[] rows,
            int count,
            boolean @Nullable [] needed) {
        int slot = target.node().slot;
        Shape shape = wanted.under(target.rest());
        VariantVectorBuilder variants = new VariantVectorBuilder(count);
        boolean whole = shape.whole() && path.steps().isEmpty();
        try (JsonParser parser = lineUp(slot, rows, count, needed)) {
            variants.expectBytes(whole ? linedUp.size() : 0);
            for (int i = 0; i < count; i++) {
                int start = needed == null || needed[i] ? spans.start(rows[i], slot) : RowSpans.ABSENT;
                if (start == RowSpans.ABSENT) {
                    variants.appendNull();
                } else if (start == RowSpans.UNKNOWN) {
                    appendNext(parser, Shape.WHOLE, path, rows[i], variants);
                } else {
                    appendNext(parser, shape, target.rest(), rows[i], variants);
                }
            }
        } catch (IOException e) {
            throw VariantJsonReader.failure(e);
        }
        return whole ? variants.build().asFresh() : variants.build();
    }

    private JsonParser lineUp(int slot, int[] rows, int count, boolean @Nullable [] needed) throws IOException {
        linedUp.clear();
        for (int i = 0; i < count; i++) {
            int start = spans.start(rows[i], slot);
            if (start != RowSpans.ABSENT && (needed == null || needed[i])) {
                int source = spans.source(rows[i], slot);
                int from = spans.start(rows[i], source);
                int length = spans.end(rows[i], source) - from;
                if (count == 1) {
                    // A row that is alone in its batch may be too large to copy. Jackson holds strings as characters.
                    Heap.requireBriefly(3L * length);
                    return VariantJsonReader.factory().createParser(window.bytes, from, length);
                }
                linedUp.append(window.bytes, from, length);
                linedUp.append(' ');
            }
        }
        return VariantJsonReader.factory().createParser(linedUp.bytes(), 0, linedUp.size());
    }

    private void appendNext(JsonParser parser, Shape shape, VariantPath path, int row, VariantVectorBuilder variants)
            throws IOException {
        VariantMetadata metadata;
        try {
            parser.nextToken();
            builder.reset();
            read(parser, shape);
            value.clear();
            metadata = builder.buildInto(value);
        } catch (VateriteException tooLarge) {
            throw tooLarge.at(window.place(spans.start(row, spans.source(row, spans.root.slot))));
        }
        int position = path.find(metadata, value.bytes(), 0, value.size());
        if (position < 0) {
            variants.appendNull();
        } else {
            variants.appendVariant(
                    metadata, value.bytes(), position, VariantBytes.size(value.bytes(), position, value.size()));
        }
    }

    /** Reads the value at the parser's token, leaving out what the shape does not need. */
    private void read(JsonParser parser, Shape shape) throws IOException {
        if (shape.whole() || parser.currentToken().isScalarValue()) {
            reader.read(parser, builder);
        } else if (parser.currentToken() == JsonToken.START_OBJECT) {
            builder.beginObject();
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                Shape field = shape.field(name);
                if (field != null) {
                    builder.key(name);
                }
                readOrSkip(parser, field);
            }
            builder.endObject();
        } else {
            builder.beginArray();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                readOrSkip(parser, shape.element());
            }
            builder.endArray();
        }
    }

    private void readOrSkip(JsonParser parser, @Nullable Shape shape) throws IOException {
        if (shape == null) {
            parser.skipChildren();
        } else {
            read(parser, shape);
        }
    }
}
