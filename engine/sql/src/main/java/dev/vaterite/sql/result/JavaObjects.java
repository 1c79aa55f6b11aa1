package dev.vaterite.sql.result;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads a column's value as the Java class that a program asks for. */
public final class JavaObjects {
    private JavaObjects() {}

    @FunctionalInterface
    private interface Getter {
        @Nullable
        Object get(ColumnReader column, ZoneId zone);
    }

    private static final Map<Class<?>, Getter> GETTERS = Map.ofEntries(
            Map.entry(String.class, (column, zone) -> column.text()),
            Map.entry(Boolean.class, as(DataType.BOOLEAN)),
            Map.entry(Byte.class, (column, zone) -> (byte) column.asLong(DataType.TINYINT)),
            Map.entry(Short.class, (column, zone) -> (short) column.asLong(DataType.SMALLINT)),
            Map.entry(Integer.class, (column, zone) -> (int) column.asLong(DataType.INTEGER)),
            Map.entry(Long.class, (column, zone) -> column.asLong(DataType.BIGINT)),
            Map.entry(Float.class, (column, zone) -> (float) column.asDouble(DataType.REAL)),
            Map.entry(Double.class, (column, zone) -> column.asDouble(DataType.DOUBLE)),
            Map.entry(BigDecimal.class, (column, zone) -> column.asDecimal()),
            Map.entry(
                    BigInteger.class,
                    (column, zone) -> column.as(DataType.decimal(DataType.MAX_DIGITS, 0)) instanceof BigDecimal whole
                            ? whole.toBigInteger()
                            : null),
            Map.entry(byte[].class, as(DataType.VARBINARY)),
            Map.entry(UUID.class, as(DataType.UUID)),
            Map.entry(LocalDate.class, as(DataType.DATE)),
            Map.entry(LocalTime.class, as(DataType.TIME)),
            Map.entry(
                    LocalDateTime.class,
                    (column, zone) -> finest(column, DataType.TIMESTAMP_NANOS, DataType.TIMESTAMP)),
            Map.entry(Instant.class, (column, zone) -> instant(column)),
            Map.entry(
                    ZonedDateTime.class,
                    (column, zone) -> instant(column) instanceof Instant time ? time.atZone(zone) : null),
            Map.entry(
                    OffsetDateTime.class,
                    (column, zone) ->
                            instant(column) instanceof Instant time ? OffsetDateTime.ofInstant(time, zone) : null),
            Map.entry(Duration.class, as(DataType.INTERVAL_MICROS)),
            Map.entry(Period.class, as(DataType.INTERVAL_MONTHS)),
            Map.entry(Variant.class, as(DataType.VARIANT)));

    /** The value, or null for NULL. {@code Object}, {@code List} and {@code Map} take it as it is, without a cast. */
    public static <T> @Nullable T read(ColumnReader column, Class<T> wanted, ZoneId zone) {
        Class<T> type = boxed(wanted);
        Getter getter = GETTERS.get(type);
        Object value = getter == null ? column.as(column.field().type()) : getter.get(column, zone);
        if (column.wasNull()) {
            return null;
        }
        if (!type.isInstance(value)) {
            throw new VateriteException(
                    ErrorCode.TYPE_MISMATCH,
                    "column " + column.field().name() + " is " + column.field().type() + ", which cannot be read as "
                            + type.getName());
        }
        return type.cast(value);
    }

    @SuppressWarnings("unchecked") // The class literal int.class is a Class<Integer>, and so on.
    private static <T> Class<T> boxed(Class<T> type) {
        return type.isPrimitive()
                ? (Class<T>) MethodType.methodType(type).wrap().returnType()
                : type;
    }

    private static Getter as(DataType type) {
        return (column, zone) -> column.as(type);
    }

    private static @Nullable Object instant(ColumnReader column) {
        return finest(column, DataType.TIMESTAMP_TZ_NANOS, DataType.TIMESTAMP_TZ);
    }

    /** Text and variants may hold nanoseconds, or a year that only microseconds reach. */
    private static @Nullable Object finest(ColumnReader column, DataType nanos, DataType micros) {
        DataType type = column.field().type();
        if (type.is(Kind.DATE) || type.equals(DataType.TIMESTAMP) || type.equals(DataType.TIMESTAMP_TZ)) {
            return column.as(micros);
        }
        try {
            return column.as(nanos);
        } catch (VateriteException e) {
            return column.as(micros);
        }
    }
}
