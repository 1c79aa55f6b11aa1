package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.Stream;

/** What turns a leaf's decoded integers or bytes into the values of its SQL type. */
public enum Conversion {
    NONE,
    /** To a unit a thousand times finer. */
    THOUSANDS,
    /** To a unit a million times finer. */
    MILLIONS,
    UNSIGNED_32,
    UNSIGNED_64,
    /** From 64 bits to 128. */
    WIDEN,
    /** A decimal's unscaled value, in two's complement. */
    BIG_ENDIAN,
    /** Nanoseconds of the day in eight bytes, then the Julian day in four. */
    INT96,
    FLOAT16,
    /** Months, days and milliseconds, in four unsigned bytes each. */
    INTERVAL,
    /** This and the next three are for files in Spark's {@link LegacyCalendar}. */
    LEGACY_DAYS,
    LEGACY_MILLIS,
    LEGACY_MICROS,
    LEGACY_INT96;

    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    public Vector apply(FlatVector stored, DataType type) {
        return switch (this) {
            case NONE -> stored;
            case THOUSANDS -> scaled(stored.asLongs(), 1_000, type);
            case MILLIONS -> scaled(stored.asLongs(), 1_000_000, type);
            case UNSIGNED_32 -> {
                long[] values = stored.asLongs().values();
                yield longs(stored, type, row -> values[row] & 0xFFFFFFFFL);
            }
            case UNSIGNED_64, WIDEN -> {
                long[] low = stored.asLongs().values();
                long[] high = new long[stored.size()];
                Arrays.setAll(high, row -> this == WIDEN ? low[row] >> 63 : 0);
                yield new Int128Vector(type, stored.size(), high, low, stored.nulls());
            }
            case BIG_ENDIAN -> decimals(stored.asBytes(), type);
            case INT96 -> {
                BytesVector bytes = stored.asBytes();
                yield longs(stored, type, row -> int96Micros(bytes.data(), bytes.offsets()[row]));
            }
            case LEGACY_DAYS -> mapped(stored.asLongs(), type, LegacyCalendar::rebaseDay);
            case LEGACY_MILLIS -> mapped(THOUSANDS.apply(stored, type).asLongs(), type, LegacyCalendar::requireModern);
            case LEGACY_MICROS -> mapped(stored.asLongs(), type, LegacyCalendar::requireModern);
            case LEGACY_INT96 -> mapped(INT96.apply(stored, type).asLongs(), type, LegacyCalendar::requireModern);
            case FLOAT16 -> {
                BytesVector bytes = stored.asBytes();
                double[] values = new double[stored.size()];
                Arrays.setAll(
                        values,
                        row -> bytes.isNull(row) ? 0 : half(LittleEndian.getShort(bytes.data(), bytes.offsets()[row])));
                yield new DoubleVector(type, stored.size(), values, stored.nulls());
            }
            case INTERVAL -> {
                BytesVector bytes = stored.asBytes();
                List<LongVector> parts = Stream.of(0, 4, 8)
                        .map(part -> longs(
                                stored,
                                DataType.BIGINT,
                                row -> LittleEndian.getInt(bytes.data(), bytes.offsets()[row] + part) & 0xFFFFFFFFL))
                        .toList();
                yield new RowVector(type, stored.size(), parts, stored.nulls());
            }
        };
    }

    private static LongVector longs(FlatVector stored, DataType type, IntToLongFunction valueOfRow) {
        long[] values = new long[stored.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = stored.isNull(row) ? 0 : valueOfRow.applyAsLong(row);
        }
        return new LongVector(type, values.length, values, stored.nulls());
    }

    private static LongVector mapped(LongVector stored, DataType type, LongUnaryOperator change) {
        long[] values = stored.values();
        return longs(stored, type, row -> change.applyAsLong(values[row]));
    }

    private static LongVector scaled(LongVector stored, long factor, DataType type) {
        long[] values = stored.values();
        try {
            return longs(stored, type, row -> Math.multiplyExact(values[row], factor));
        } catch (ArithmeticException e) {
            throw new VateriteException(ErrorCode.UNSUPPORTED_FILE, "a value is beyond the range of " + type, e);
        }
    }

    /** Spark lets the far future wrap around as it writes, and wrapping back here restores it. */
    private static long int96Micros(byte[] data, int offset) {
        long days = LittleEndian.getInt(data, offset + Long.BYTES) - JULIAN_DAY_OF_1970;
        return days * MICROS_PER_DAY + Math.floorDiv(LittleEndian.getLong(data, offset), 1000);
    }

    private static double half(short bits) {
        int exponent = bits >> 10 & 0x1F;
        int fraction = bits & 0x3FF;
        if (exponent == 0x1F && fraction != 0) {
            return Double.NaN;
        }
        double magnitude = exponent == 0x1F
                ? Double.POSITIVE_INFINITY
                : Math.scalb((double) (exponent == 0 ? fraction : fraction | 0x400), Math.max(exponent, 1) - 25);
        return bits < 0 ? -magnitude : magnitude;
    }

    private static Vector decimals(BytesVector stored, DataType type) {
        boolean narrow = type.storage() == Storage.LONG;
        byte[] data = stored.data();
        long[] highs = new long[stored.size()];
        long[] lows = new long[stored.size()];
        for (int row = 0; row < lows.length; row++) {
            int start = stored.offsets()[row];
            int end = stored.isNull(row) ? start : start + stored.lengths()[row];
            long high = start < end ? data[start] >> 7 : 0;
            long low = high;
            boolean fits = true;
            for (int i = start; i < end; i++) {
                fits &= high >> 55 == high >> 63;
                high = high << 8 | low >>> 56;
                low = low << 8 | data[i] & 0xFF;
            }
            if (!fits || narrow && high != low >> 63) {
                throw Failures.damaged("a value has more digits than " + type + " allows");
            }
            highs[row] = high;
            lows[row] = low;
        }
        return narrow
                ? new LongVector(type, lows.length, lows, stored.nulls())
                : new Int128Vector(type, lows.length, highs, lows, stored.nulls());
    }
}
