package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.ScalarText;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.VariantJsonWriter;
import dev.vaterite.variant.VariantMetadata;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Prints variants as JSON, and shredded ones straight from their leaves. One thread uses it at a time. */
public final class JsonPrinter {
    private static final int MOST_BYTES_GUESSED = 1 << 24;

    private final ChildCursor outermost;
    private long bytesPerRow = 16;

    public JsonPrinter() {
        this(new ChildCursor());
    }

    /** For text that goes inside other JSON, as deep as the cursor, which counts toward the limit on nesting. */
    public JsonPrinter(ChildCursor outermost) {
        this.outermost = outermost;
    }

    /** The JSON text of each row, and NULL where the row is NULL. */
    public BytesVector print(Vector variants) {
        int size = variants.size();
        Level root = new Level(variants, outermost);
        ByteSink out = new ByteSink((int) Math.min(bytesPerRow * size, MOST_BYTES_GUESSED));
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            if (root.isPresent(row)) {
                offsets[row] = out.size();
                root.print(row, out);
                lengths[row] = out.size() - offsets[row];
            }
        }
        bytesPerRow = out.size() * 9L / 8 / Math.max(size, 1) + 1;
        return new BytesVector(DataType.VARCHAR, size, out.bytes(), offsets, lengths, root.nulls);
    }

    /** A shredded field, with its key as UTF-8 and as it is printed. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Member(byte[] key, byte[] label, Level values) {}

    /** One level of the shredding. */
    private final class Level {
        private final boolean @Nullable [] nulls;
        private final @Nullable FlatVector typed;
        private final @Nullable VariantVector encoded;
        private final ChildCursor cursor;
        private Member[] members = {};
        private @Nullable Level elements;

        Level(Vector source, ChildCursor cursor) {
            this.cursor = cursor;
            Vector variants = DictionaryVector.unwrap(source);
            nulls = variants.nulls();
            if (!(variants instanceof ShreddedVector shredded)
                    || !printsUnencoded(shredded.typed().type().kind())) {
                typed = null;
                encoded = variants.asVariants();
                return;
            }
            encoded = shredded.residual();
            FlatVector flat = shredded.typed().flat();
            typed = flat instanceof ArrayVector arrays ? arrays.packed() : flat;
            if (typed instanceof ArrayVector arrays) {
                elements = inside(arrays.elements());
            } else if (typed instanceof RowVector rows) {
                members = new Member[rows.members().size()];
                Arrays.setAll(members, index -> member(rows, index));
                Arrays.sort(members, Comparator.comparing(Member::key, Arrays::compareUnsigned));
            }
        }

        private static boolean printsUnencoded(Kind kind) {
            return kind.isNested() || kind.isInteger() || kind == Kind.DECIMAL || kind == Kind.VARCHAR;
        }

        private Level inside(Vector values) {
            cursor.checkDepth();
            return new Level(values, cursor.deeper());
        }

        private Member member(RowVector rows, int index) {
            byte[] key = rows.type().fields().get(index).name().getBytes(StandardCharsets.UTF_8);
            ByteSink label = new ByteSink();
            printKey(key, 0, key.length, label);
            return new Member(key, label.toByteArray(), inside(rows.members().get(index)));
        }

        boolean isPresent(int row) {
            return nulls == null || !nulls[row];
        }

        void print(int row, ByteSink out) {
            if (typed == null || typed.isNull(row)) {
                if (encoded == null || encoded.isNull(row)) {
                    out.append("null");
                } else {
                    VariantJsonWriter.write(
                            encoded.metadata(row),
                            encoded.data(),
                            encoded.position(row),
                            encoded.limit(row),
                            cursor,
                            out);
                }
            } else if (typed instanceof BytesVector strings) {
                VariantJsonWriter.writeString(strings.data(), strings.offsets()[row], strings.lengths()[row], out);
            } else if (typed instanceof LongVector numbers) {
                ScalarText.appendDecimal(
                        out, numbers.values()[row], numbers.type().scale());
            } else if (typed instanceof Int128Vector numbers) {
                ScalarText.appendDecimal(out, numbers.decimal(row));
            } else if (typed instanceof ArrayVector arrays) {
                printArray(arrays.offsets()[row], arrays.lengths()[row], out);
            } else {
                printObject(row, out);
            }
        }

        private void printArray(int first, int count, ByteSink out) {
            out.append('[');
            for (int element = first; element < first + count; element++) {
                Objects.requireNonNull(elements).print(element, out);
                out.append(',');
            }
            close(count > 0, ']', out);
        }

        private void printObject(int row, ByteSink out) {
            out.append('{');
            int start = out.size();
            int next = encoded == null || encoded.isNull(row) ? 0 : printResidual(encoded, row, out);
            for (; next < members.length; next++) {
                printMember(members[next], row, out);
            }
            close(out.size() > start, '}', out);
        }

        /** Prints the residual's fields and the members that sort among them, and returns the next member. */
        private int printResidual(VariantVector residual, int row, ByteSink out) {
            VariantMetadata metadata = residual.metadata(row);
            ShreddedVector.requireObject(residual, row);
            int next = 0;
            for (cursor.open(metadata, residual.data(), residual.position(row)); cursor.next(); ) {
                int offset = metadata.keyOffset(cursor.keyId());
                int length = metadata.keyLength(cursor.keyId());
                int order = -1;
                while (order < 0 && next < members.length) {
                    byte[] key = members[next].key();
                    order = Utf8.compare(key, 0, key.length, metadata.bytes(), offset, length);
                    if (order <= 0) {
                        printMember(members[next++], row, out);
                    }
                }
                // A shredded field hides a residual one of the same name, as it does from a path.
                if (order != 0) {
                    printKey(metadata.bytes(), offset, length, out);
                    VariantJsonWriter.write(
                            metadata, residual.data(), cursor.position(), cursor.limit(), cursor.deeper(), out);
                    out.append(',');
                }
            }
            return next;
        }

        private static void printMember(Member member, int row, ByteSink out) {
            if (member.values().isPresent(row)) {
                out.append(member.label(), 0, member.label().length);
                member.values().print(row, out);
                out.append(',');
            }
        }

        private static void printKey(byte[] bytes, int offset, int length, ByteSink out) {
            VariantJsonWriter.writeString(bytes, offset, length, out);
            out.append(':');
        }

        /** Every child is followed by a comma, and the bracket takes the last one's place. */
        private static void close(boolean hasChildren, char bracket, ByteSink out) {
            out.setSize(out.size() - (hasChildren ? 1 : 0));
            out.append(bracket);
        }
    }
}
