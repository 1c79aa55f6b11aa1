package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Single values as Java objects, for literals, parameters and clients, never for per-row work in the engine.
 *
 * <p>All integers are {@code Long} and both floating-point types {@code Double}. The rest are {@code Boolean}, {@code
 * BigDecimal}, {@code String}, {@code byte[]}, {@code UUID}, {@code LocalDate}, {@code LocalTime}, {@code
 * LocalDateTime}, {@code Instant}, {@code Period}, {@code Duration}, {@code Variant}, a {@code Map} for a map, and a
 * {@code List} for an array or a row.
 */
public final class JavaValues {
    private static final long NANOS_PER_SECOND = 1_000_000_000L;
    private static final long BOXED_BYTES = 32;

    private JavaValues() {}

    /** One row's value, which shares no memory with the vector. */
    public static @Nullable Object get(Vector vector, int row) {
        if (vector.isNull(row)) {
            return null;
        }
        return switch (vector.type.storage()) {
            case BOOLEAN -> vector.asBooleans().values()[row];
            case LONG -> ofLong(vector.type, vector.asLongs().values()[row]);
            case DOUBLE -> vector.asDoubles().values()[row];
            case INT128 -> vector.asInt128s().decimal(row);
            case BYTES -> ofBytes(vector.asBytes(), row);
            case VARIANT ->
                vector.asVariants().slice(row, 1).copy().asVariants().variant(0);
            case ARRAY -> ofArray(vector.asArrays(), row);
            case ROW ->
                vector.asRows().members().stream()
                        .map(member -> get(member, row))
                        .toList();
        };
    }

    public static List<@Nullable Object> toList(Vector vector) {
        Heap.requireBriefly(BOXED_BYTES * vector.size);
        List<@Nullable Object> values = new ArrayList<>(vector.size);
        for (int row = 0; row < vector.size; row++) {
            values.add(get(vector, row));
        }
        return values;
    }

    /** A vector of values that are known to fit the type. */
    public static FlatVector toVector(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        values.forEach(value -> append(builder, value));
        return builder.build();
    }

    /** A batch of rows whose values are known to fit the columns. */
    public static Batch toBatch(List<Field> columns, List<? extends List<? extends @Nullable Object>> rows) {
        List<FlatVector> vectors = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            VectorBuilder builder = VectorBuilder.of(columns.get(column).type(), rows.size());
            for (List<? extends @Nullable Object> row : rows) {
                append(builder, row.get(column));
            }
            vectors.add(builder.build());
        }
        return Batch.of(rows.size(), vectors);
    }

    public static ConstantVector toConstant(DataType type, @Nullable Object value, int size) {
        return new ConstantVector(toVector(type, Collections.singletonList(value)), size);
    }

    public static void append(VectorBuilder builder, @Nullable Object value) {
        if (value == null) {
            builder.appendNull();
        } else if (builder instanceof BooleanVectorBuilder booleans) {
            booleans.appendBoolean((Boolean) value);
        } else if (builder instanceof LongVectorBuilder longs) {
            longs.appendLong(toLong(builder.type, value));
        } else if (builder instanceof DoubleVectorBuilder doubles) {
            doubles.appendDouble(((Number) value).doubleValue());
        } else if (builder instanceof Int128VectorBuilder decimals) {
            decimals.appendUnscaled(
                    ((BigDecimal) value).setScale(builder.type.scale()).unscaledValue());
        } else if (builder instanceof BytesVectorBuilder bytes) {
            byte[] encoded = toBytes(value);
            bytes.appendBytes(encoded, 0, encoded.length);
        } else if (builder instanceof VariantVectorBuilder variants) {
            variants.appendVariant((Variant) value);
        } else if (builder instanceof ArrayVectorBuilder arrays) {
            if (value instanceof Map<?, ?> map) {
                map.forEach((key, entry) -> append(arrays.elements(), Arrays.asList(key, entry)));
            } else {
                ((List<?>) value).forEach(element -> append(arrays.elements(), element));
            }
            arrays.endArray();
        } else {
            RowVectorBuilder rows = (RowVectorBuilder) builder;
            List<?> members = (List<?>) value;
            for (int i = 0; i < members.size(); i++) {
                append(rows.member(i), members.get(i));
            }
            rows.endRow();
        }
    }

    /** The value that a long stands for in a type. */
    public static Object ofLong(DataType type, long value) {
        return switch (type.kind()) {
            case DECIMAL -> BigDecimal.valueOf(value, type.scale());
            case DATE -> LocalDate.ofEpochDay(value);
            case TIME -> LocalTime.ofNanoOfDay(value);
            case TIMESTAMP -> LocalDateTime.ofInstant(instant(type, value), ZoneOffset.UTC);
            case TIMESTAMP_TZ -> instant(type, value);
            case INTERVAL_MONTHS -> Period.ofMonths(Math.toIntExact(value)).normalized();
            case INTERVAL_MICROS -> Duration.between(Instant.EPOCH, instant(type, value));
            default -> value;
        };
    }

    /** The long that stands for a value in a type. Time finer than the type's unit is dropped. */
    public static long toLong(DataType type, Object value) {
        try {
            return switch (type.kind()) {
                case DECIMAL ->
                    ((BigDecimal) value).movePointRight(type.scale()).longValueExact();
                case DATE -> ((LocalDate) value).toEpochDay();
                case TIME -> ((LocalTime) value).toNanoOfDay();
                case TIMESTAMP -> units(type, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
                case TIMESTAMP_TZ -> units(type, (Instant) value);
                case INTERVAL_MONTHS -> ((Period) value).toTotalMonths();
                case INTERVAL_MICROS -> units(type, Instant.EPOCH.plus((Duration) value));
                default -> ((Number) value).longValue();
            };
        } catch (ArithmeticException e) {
            throw new VateriteException(ErrorCode.NUMERIC_OVERFLOW, value + " would overflow " + type, e);
        }
    }

    private static Instant instant(DataType type, long units) {
        long perSecond = type.unitsPerSecond();
        return Instant.ofEpochSecond(units / perSecond, units % perSecond * (NANOS_PER_SECOND / perSecond));
    }

    private static long units(DataType type, Instant instant) {
        long perSecond = type.unitsPerSecond();
        long seconds = instant.getEpochSecond();
        long fraction = instant.getNano() / (NANOS_PER_SECOND / perSecond);
        // Borrowing a second keeps the earliest instants from overflowing on the way.
        long borrowed = seconds < 0 ? 1 : 0;
        return Math.addExact(Math.multiplyExact(seconds + borrowed, perSecond), fraction - borrowed * perSecond);
    }

    private static Object ofBytes(BytesVector vector, int row) {
        if (vector.type.is(Kind.UUID)) {
            ByteBuffer halves = ByteBuffer.wrap(vector.bytes(row));
            return new UUID(halves.getLong(), halves.getLong());
        }
        return vector.type.is(Kind.VARCHAR) ? vector.string(row) : vector.bytes(row);
    }

    private static byte[] toBytes(Object value) {
        if (value instanceof UUID uuid) {
            return ByteBuffer.allocate(16)
                    .putLong(uuid.getMostSignificantBits())
                    .putLong(uuid.getLeastSignificantBits())
                    .array();
        }
        return value instanceof String text ? text.getBytes(StandardCharsets.UTF_8) : (byte[]) value;
    }

    private static Object ofArray(ArrayVector arrays, int row) {
        Vector elements = arrays.elements().slice(arrays.offsets()[row], arrays.lengths()[row]);
        if (!arrays.type.is(Kind.MAP)) {
            return toList(elements);
        }
        List<Vector> entries = elements.asRows().members();
        Heap.requireBriefly(3 * BOXED_BYTES * elements.size);
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < elements.size; i++) {
            map.put(get(entries.get(0), i), get(entries.get(1), i));
        }
        return map;
    }
}
