package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VariantComparer;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Turns values of any type into keys: bytes that are equal exactly when the values are, and whose unsigned order is the
 * values' ascending order, NULL last. No key is a prefix of another, so keys may be concatenated. Keys compare only with
 * those of the same type. Not thread-safe.
 */
public final class KeyEncoder {
    // Every value starts with a marker, so that the end of an array sorts before any further element.
    private static final int END = 0;
    private static final int NULL_FIRST = 0;
    private static final int PRESENT = 1;
    private static final int NULL_LAST = 2;

    private final FlatVector values;
    private final KeyEncoder[] children;
    private final @Nullable VariantComparer variants;

    /** An encoder for the rows of one vector. */
    public KeyEncoder(Vector vector) {
        FlatVector flat = vector.flat();
        if (flat instanceof ArrayVector arrays) {
            ArrayVector packed = arrays.packed();
            flat = packed;
            children = new KeyEncoder[] {new KeyEncoder(packed.elements())};
        } else if (flat instanceof RowVector rows) {
            children = new KeyEncoder[rows.members().size()];
            Arrays.setAll(children, index -> new KeyEncoder(rows.member(index)));
        } else {
            children = new KeyEncoder[0];
        }
        values = flat;
        variants = flat instanceof VariantVector ? new VariantComparer() : null;
    }

    /** Each row's key, and NULL where the row is NULL. */
    public static BytesVector encode(Vector vector) {
        BytesVector keys = encode(new Vector[] {vector}, vector.size());
        return keys.nullWhere(vector.nulls()).asBytes();
    }

    /** One key, never NULL, for each row of several columns. */
    public static BytesVector encode(Vector[] columns, int size) {
        return encode(Collections.nCopies(columns.length, new SortKey(Expr.Literal.TRUE, false, false)), columns, size);
    }

    /** Likewise, with column {@code i} in the direction of {@code order.get(i)}, whose expression is not used. */
    public static BytesVector encode(List<SortKey> order, Vector[] columns, int size) {
        KeyEncoder[] encoders = new KeyEncoder[columns.length];
        Arrays.setAll(encoders, index -> new KeyEncoder(columns[index]));
        SortKey[] directions = order.toArray(new SortKey[0]);
        ByteSink out = new ByteSink();
        out.reserve(12L * size * columns.length);
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            offsets[row] = out.size();
            for (int column = 0; column < encoders.length; column++) {
                encoders[column].append(row, directions[column], out);
            }
            lengths[row] = out.size() - offsets[row];
        }
        return new BytesVector(DataType.VARBINARY, size, out.bytes(), offsets, lengths, null);
    }

    /** A long whose signed order is that of doubles in SQL: the zeros are equal, and NaN is one value, the largest. */
    public static long orderedBits(double value) {
        long bits = Double.doubleToLongBits(value + 0.0);
        return bits ^ (bits >> 63 >>> 1);
    }

    /** Appends one row's key. */
    public void append(int row, ByteSink out) {
        if (values.isNull(row)) {
            out.append(NULL_LAST);
        } else if (values instanceof BytesVector bytes) {
            VariantComparer.appendBytesKey(PRESENT, bytes.data(), bytes.offsets()[row], bytes.lengths()[row], out);
        } else {
            out.append(PRESENT);
            appendValue(row, out);
        }
    }

    private void append(int row, SortKey direction, ByteSink out) {
        if (direction.nullsFirst() && values.isNull(row)) {
            out.append(NULL_FIRST);
            return;
        }
        int marker = out.size();
        append(row, out);
        if (direction.descending()) {
            byte[] bytes = out.bytes();
            for (int i = marker + 1; i < out.size(); i++) {
                bytes[i] = (byte) ~bytes[i];
            }
        }
    }

    private void appendValue(int row, ByteSink out) {
        if (values instanceof LongVector longs) {
            appendSigned(longs.values()[row], out);
        } else if (values instanceof VariantVector vector) {
            Objects.requireNonNull(variants)
                    .appendKey(vector.metadata(row), vector.data(), vector.position(row), vector.limit(row), out);
        } else if (values instanceof DoubleVector doubles) {
            appendSigned(orderedBits(doubles.values()[row]), out);
        } else if (values instanceof BooleanVector booleans) {
            out.append(booleans.values()[row] ? 1 : 0);
        } else if (values instanceof Int128Vector wide) {
            appendSigned(wide.high()[row], out);
            appendSigned(wide.low()[row] ^ Long.MIN_VALUE, out);
        } else if (values instanceof ArrayVector arrays) {
            appendElements(arrays.offsets()[row], arrays.lengths()[row], out);
        } else {
            for (KeyEncoder member : children) {
                member.append(row, out);
            }
        }
    }

    private void appendElements(int first, int count, ByteSink out) {
        if (values.type().is(Kind.MAP) && count > 1) {
            // The order in which a map's entries were written is no part of its value.
            byte[][] entries = new byte[count][];
            int start = out.size();
            for (int i = 0; i < count; i++) {
                children[0].append(first + i, out);
                entries[i] = Arrays.copyOfRange(out.bytes(), start, out.size());
                out.setSize(start);
            }
            Arrays.sort(entries, Arrays::compareUnsigned);
            for (byte[] entry : entries) {
                out.append(entry, 0, entry.length);
            }
        } else {
            for (int i = 0; i < count; i++) {
                children[0].append(first + i, out);
            }
        }
        out.append(END);
    }

    private static void appendSigned(long value, ByteSink out) {
        LittleEndian.putLong(out.reserve(Long.BYTES), out.size(), Long.reverseBytes(value ^ Long.MIN_VALUE));
        out.setSize(out.size() + Long.BYTES);
    }
}
