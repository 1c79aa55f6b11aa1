package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ScalarText;
import dev.vaterite.variant.ShortestDecimal;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sorts variants into ordinary vectors by kind, so that ordinary kernels can work on them. */
public final class VariantParts {
    /**
     * Some rows, and their values. Floats are doubles, by their shortest decimal; arrays and objects stay VARIANT. No row
     * is in two parts.
     */
    public record Part(Selection rows, Vector values) {}

    /** A group is a type's index here, or for a decimal the scale added to one of the two bases. */
    private static final List<DataType> TYPES = List.of(
            DataType.NULL,
            DataType.BOOLEAN,
            DataType.BIGINT,
            DataType.DOUBLE,
            DataType.VARCHAR,
            DataType.VARBINARY,
            DataType.UUID,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP,
            DataType.TIMESTAMP_NANOS,
            DataType.TIMESTAMP_TZ,
            DataType.TIMESTAMP_TZ_NANOS,
            DataType.VARIANT);

    private static final int SHORT_DECIMALS = TYPES.size();
    private static final int LONG_DECIMALS = SHORT_DECIMALS + DataType.MAX_LONG_DIGITS + 1;
    private static final int GROUPS = LONG_DECIMALS + DataType.MAX_DIGITS + 1;

    private VariantParts() {}

    /** The parts. A row that is NULL or a variant null is in none of them, or is NULL there. */
    public static List<Part> split(Vector variants) {
        if (!(variants instanceof ShreddedVector shredded)
                || shredded.typed().type().kind().isNested()) {
            return splitEncoded(variants.asVariants());
        }
        List<Part> parts = new ArrayList<>();
        Part rest = residual(shredded);
        Selection typed =
                rest == null ? Selection.all(variants.size()) : rest.rows().complement(variants.size());
        parts.add(new Part(typed, typedValues(shredded).gather(typed)));
        if (rest != null) {
            splitEncoded(rest.values().asVariants())
                    .forEach(part -> parts.add(new Part(rest.rows().then(part.rows()), part.values())));
        }
        return parts;
    }

    static Vector typedValues(ShreddedVector shredded) {
        Vector typed = shredded.typed();
        return typed.type().is(Kind.REAL) ? NumberCasts.byShortestDecimal(typed.asDoubles()) : typed;
    }

    /** The rows whose value is in the residual and is not a variant null, still encoded; or null if there are none. */
    static @Nullable Part residual(ShreddedVector shredded) {
        VariantVector residual = shredded.residual();
        if (residual == null) {
            return null;
        }
        Selection present = Selection.where(residual.nulls(), false, residual.size());
        int[] candidates = present.positions();
        int[] rows = new int[present.count()];
        int count = 0;
        for (int i = 0; i < rows.length; i++) {
            int row = candidates[i];
            rows[count] = row;
            count += !VariantBytes.isNull(residual.data(), residual.position(row))
                            && shredded.typed().isNull(row)
                    ? 1
                    : 0;
        }
        Selection selection = Selection.of(rows, count, residual.size());
        return count == 0 ? null : new Part(selection, residual.gather(selection));
    }

    private static List<Part> splitEncoded(VariantVector variants) {
        int size = variants.size();
        byte[] data = variants.data();
        int[] offsets = variants.values().offsets();
        byte[] groups = new byte[size];
        int[] counts = new int[GROUPS];
        for (int row = 0; row < size; row++) {
            int group = variants.isNull(row) ? 0 : group(data, offsets[row]);
            groups[row] = (byte) group;
            counts[group]++;
        }
        List<Part> parts = new ArrayList<>();
        for (int group = 1; group < GROUPS; group++) {
            if (counts[group] > 0) {
                Selection rows = counts[group] == size ? Selection.all(size) : rowsOf(groups, group, counts[group]);
                parts.add(new Part(rows, decode(variants.gather(rows).asVariants(), type(group))));
            }
        }
        return parts;
    }

    private static Selection rowsOf(byte[] groups, int group, int count) {
        int[] rows = new int[count];
        for (int row = 0, found = 0; found < count; row++) {
            rows[found] = row;
            found += groups[row] == group ? 1 : 0;
        }
        return Selection.of(rows, count, groups.length);
    }

    private static int group(byte[] data, int position) {
        return switch (VariantBytes.type(data, position)) {
            case NULL -> 0;
            case BOOLEAN -> 1;
            case INT8, INT16, INT32, INT64 -> 2;
            case FLOAT, DOUBLE -> 3;
            case STRING -> 4;
            case BINARY -> 5;
            case UUID -> 6;
            case DATE -> 7;
            case TIME -> 8;
            case TIMESTAMP -> 9;
            case TIMESTAMP_NANOS -> 10;
            case TIMESTAMP_TZ -> 11;
            case TIMESTAMP_TZ_NANOS -> 12;
            case OBJECT, ARRAY -> 13;
            case DECIMAL4, DECIMAL8, DECIMAL16 -> decimalGroup(data, position);
        };
    }

    private static int decimalGroup(byte[] data, int position) {
        int scale = VariantBytes.scale(data, position);
        long low = VariantBytes.decimalLow(data, position);
        long limit = Int128.tenTo(DataType.MAX_LONG_DIGITS);
        boolean fits = scale <= DataType.MAX_LONG_DIGITS
                && VariantBytes.decimalHigh(data, position) == low >> 63
                && -limit < low
                && low < limit;
        return (fits ? SHORT_DECIMALS : LONG_DECIMALS) + scale;
    }

    private static DataType type(int group) {
        if (group < SHORT_DECIMALS) {
            return TYPES.get(group);
        }
        return group < LONG_DECIMALS
                ? DataType.decimal(DataType.MAX_LONG_DIGITS, group - SHORT_DECIMALS)
                : DataType.decimal(DataType.MAX_DIGITS, group - LONG_DECIMALS);
    }

    /** Variants that all have one type, as that type. */
    private static Vector decode(VariantVector variants, DataType type) {
        int size = variants.size();
        byte[] data = variants.data();
        int[] positions = variants.values().offsets();
        return switch (type.storage()) {
            case BOOLEAN -> decodeBooleans(data, positions, size);
            case LONG -> decodeLongs(data, positions, size, type);
            case DOUBLE -> decodeDoubles(data, positions, size);
            case INT128 -> decodeWideDecimals(data, positions, size, type);
            case BYTES -> decodeBytes(data, positions, size, type);
            default -> variants;
        };
    }

    private static Vector decodeBooleans(byte[] data, int[] positions, int size) {
        boolean[] values = new boolean[size];
        for (int row = 0; row < size; row++) {
            values[row] = VariantBytes.getBoolean(data, positions[row]);
        }
        return new BooleanVector(size, values, null);
    }

    private static Vector decodeLongs(byte[] data, int[] positions, int size, DataType type) {
        long[] values = new long[size];
        for (int row = 0; row < size; row++) {
            values[row] = VariantBytes.decimalLow(data, positions[row]);
        }
        for (int row = 0; type.is(Kind.TIME) && row < size; row++) {
            values[row] = ScalarText.checkTime(values[row]) * 1000;
        }
        return new LongVector(type, size, values, null);
    }

    private static Vector decodeDoubles(byte[] data, int[] positions, int size) {
        double[] values = new double[size];
        for (int row = 0; row < size; row++) {
            double value = VariantBytes.getDouble(data, positions[row]);
            values[row] = VariantBytes.type(data, positions[row]) == VariantType.FLOAT
                    ? ShortestDecimal.widen((float) value)
                    : value;
        }
        return new DoubleVector(DataType.DOUBLE, size, values, null);
    }

    private static Vector decodeWideDecimals(byte[] data, int[] positions, int size, DataType type) {
        long[] high = new long[size];
        long[] low = new long[size];
        for (int row = 0; row < size; row++) {
            high[row] = VariantBytes.decimalHigh(data, positions[row]);
            low[row] = VariantBytes.decimalLow(data, positions[row]);
        }
        return new Int128Vector(type, size, high, low, null);
    }

    private static Vector decodeBytes(byte[] data, int[] positions, int size, DataType type) {
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            offsets[row] = VariantBytes.payloadOffset(data, positions[row]);
            lengths[row] = VariantBytes.payloadLength(data, positions[row]);
        }
        return new BytesVector(type, size, data, offsets, lengths, null);
    }
}
