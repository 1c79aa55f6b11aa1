package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ArrayLengths;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantType;
import dev.vaterite.variant.VateriteException;

/** Encodes a column of SQL scalars as variants, each of the physical kind that Parquet pairs with its type. */
final class ScalarVariants {
    private static final int NANOS_PER_MICRO = 1000;

    private ScalarVariants() {}

    static VariantVector encode(FlatVector scalars) {
        int size = scalars.size;
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        byte[] data = new byte[ArrayLengths.checked(mostBytes(scalars), 1)];
        int end = 0;
        for (int row = 0; row < size; row++) {
            if (!scalars.isNull(row)) {
                offsets[row] = end;
                end = write(scalars, row, data, end);
                lengths[row] = end - offsets[row];
            }
        }
        return VariantVector.ofScalars(
                new BytesVector(DataType.VARBINARY, size, data, offsets, lengths, scalars.nulls));
    }

    private static long mostBytes(FlatVector scalars) {
        long most = VariantBytes.MAX_SCALAR_SIZE;
        if (scalars instanceof BytesVector bytes) {
            for (int row = 0; row < bytes.size; row++) {
                most += bytes.isNull(row) ? 0 : VariantBytes.MAX_STRING_OVERHEAD + (long) bytes.lengths()[row];
            }
            return most;
        }
        return most + scalars.size * (scalars instanceof Int128Vector ? most : 2L + Long.BYTES);
    }

    private static int write(FlatVector scalars, int row, byte[] data, int at) {
        DataType type = scalars.type;
        if (scalars instanceof LongVector longs) {
            long value = longs.values()[row];
            return switch (type.kind()) {
                case DECIMAL ->
                    VariantBytes.writeDecimal(
                            data,
                            at,
                            type.precision() <= 9 ? VariantType.DECIMAL4 : VariantType.DECIMAL8,
                            value,
                            type.scale());
                case TIME -> VariantBytes.writeLong(data, at, VariantType.TIME, value / NANOS_PER_MICRO);
                default -> VariantBytes.writeLong(data, at, integerKind(type), value);
            };
        }
        if (scalars instanceof BytesVector bytes) {
            int offset = bytes.offsets()[row];
            return switch (type.kind()) {
                case VARCHAR -> VariantBytes.writeUtf8(data, at, bytes.data(), offset, bytes.lengths()[row]);
                case UUID ->
                    VariantBytes.writeUuid(
                            data, at, bigEndian(bytes.data(), offset), bigEndian(bytes.data(), offset + Long.BYTES));
                default -> VariantBytes.writeBinary(data, at, bytes.data(), offset, bytes.lengths()[row]);
            };
        }
        if (scalars instanceof DoubleVector doubles) {
            double value = doubles.values()[row];
            return type.is(Kind.REAL)
                    ? VariantBytes.writeFloat(data, at, (float) value)
                    : VariantBytes.writeDouble(data, at, value);
        }
        if (scalars instanceof Int128Vector decimals) {
            return VariantBytes.writeDecimal16(data, at, decimals.high()[row], decimals.low()[row], type.scale());
        }
        return VariantBytes.writeBoolean(data, at, scalars.asBooleans().values()[row]);
    }

    private static long bigEndian(byte[] bytes, int offset) {
        return Long.reverseBytes(LittleEndian.getLong(bytes, offset));
    }

    private static VariantType integerKind(DataType type) {
        boolean nanos = type.isNanos();
        return switch (type.kind()) {
            case TINYINT -> VariantType.INT8;
            case SMALLINT -> VariantType.INT16;
            case INTEGER -> VariantType.INT32;
            case BIGINT -> VariantType.INT64;
            case DATE -> VariantType.DATE;
            case TIMESTAMP -> nanos ? VariantType.TIMESTAMP_NANOS : VariantType.TIMESTAMP;
            case TIMESTAMP_TZ -> nanos ? VariantType.TIMESTAMP_TZ_NANOS : VariantType.TIMESTAMP_TZ;
            default -> throw new VateriteException(ErrorCode.TYPE_MISMATCH, "a variant cannot hold " + type);
        };
    }
}
