package dev.vaterite.variant;

import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Converts between values and the JDK's maps, lists and scalars. */
final class JavaValues {
    private JavaValues() {}

    static @Nullable Object read(Variant value, ChildCursor children) {
        return switch (value.type()) {
            case NULL -> null;
            case BOOLEAN -> value.getBoolean();
            case INT8, INT16, INT32, INT64 -> value.getLong();
            case DECIMAL4, DECIMAL8, DECIMAL16 -> value.getDecimal();
            case DOUBLE -> value.getDouble();
            case FLOAT -> VariantBytes.getFloat(value.bytes(), value.offset());
            case STRING -> value.getString();
            case BINARY -> value.getBinary();
            case UUID -> value.getUuid();
            case DATE -> value.getDate();
            case TIME -> value.getTime();
            case TIMESTAMP, TIMESTAMP_NANOS -> value.getTimestamp();
            case TIMESTAMP_TZ, TIMESTAMP_TZ_NANOS -> value.getInstant();
            case OBJECT -> {
                Map<String, @Nullable Object> fields = new LinkedHashMap<>();
                value.children(children);
                while (children.next()) {
                    fields.put(
                            value.metadata().key(children.keyId()),
                            read(value.at(children.position()), children.deeper()));
                }
                yield fields;
            }
            case ARRAY -> {
                List<@Nullable Object> elements = new ArrayList<>();
                value.children(children);
                while (children.next()) {
                    elements.add(read(value.at(children.position()), children.deeper()));
                }
                yield elements;
            }
        };
    }

    /** The builder's depth limit also ends a cycle. */
    static void append(@Nullable Object value, VariantBuilder into) {
        if (value == null) {
            into.appendNull();
        } else if (value instanceof Variant variant) {
            into.append(variant);
        } else if (value instanceof CharSequence || value instanceof Character) {
            into.appendString(value.toString());
        } else if (value instanceof Enum<?> constant) {
            into.appendString(constant.name());
        } else if (value instanceof Boolean flag) {
            into.appendBoolean(flag);
        } else if (value instanceof Number number) {
            appendNumber(number, into);
        } else if (value instanceof byte[] bytes) {
            into.appendBinary(bytes);
        } else if (value instanceof UUID uuid) {
            into.appendUuid(uuid);
        } else if (value instanceof Temporal temporal) {
            appendTemporal(temporal, into);
        } else if (value instanceof Map<?, ?> map) {
            into.beginObject();
            for (Map.Entry<?, ?> field : map.entrySet()) {
                if (!(field.getKey() instanceof CharSequence key)) {
                    throw new VateriteException(
                            ErrorCode.INVALID_ARGUMENT, "a map's key is not a string: " + field.getKey());
                }
                append(field.getValue(), into.key(key.toString()));
            }
            into.endObject();
        } else if (value instanceof Collection<?> elements) {
            into.beginArray();
            for (Object element : elements) {
                append(element, into);
            }
            into.endArray();
        } else if (value.getClass().isArray()) {
            into.beginArray();
            for (int i = 0; i < Array.getLength(value); i++) {
                append(Array.get(value, i), into);
            }
            into.endArray();
        } else {
            throw unsupported(value);
        }
    }

    private static void appendNumber(Number number, VariantBuilder into) {
        if (number instanceof Long || number instanceof Integer || number instanceof Short || number instanceof Byte) {
            into.appendLong(number.longValue());
        } else if (number instanceof Double) {
            into.appendDouble(number.doubleValue());
        } else if (number instanceof Float) {
            into.appendFloat(number.floatValue());
        } else if (number instanceof BigDecimal decimal) {
            into.appendDecimal(decimal);
        } else if (number instanceof BigInteger integer) {
            into.appendExact(new BigDecimal(integer));
        } else {
            throw unsupported(number);
        }
    }

    private static void appendTemporal(Temporal value, VariantBuilder into) {
        try {
            if (value instanceof LocalDate date) {
                into.appendLong(VariantType.DATE, date.toEpochDay());
            } else if (value instanceof LocalTime time) {
                into.appendTime(time.toNanoOfDay() / 1000);
            } else if (value instanceof LocalDateTime local) {
                appendTimestamp(
                        local.toInstant(ZoneOffset.UTC), VariantType.TIMESTAMP, VariantType.TIMESTAMP_NANOS, into);
            } else if (value instanceof Instant || value instanceof OffsetDateTime || value instanceof ZonedDateTime) {
                appendTimestamp(Instant.from(value), VariantType.TIMESTAMP_TZ, VariantType.TIMESTAMP_TZ_NANOS, into);
            } else {
                throw unsupported(value);
            }
        } catch (ArithmeticException e) {
            throw new VateriteException(
                    ErrorCode.NUMERIC_OVERFLOW, value + " overflows a timestamp of its precision", e);
        }
    }

    private static void appendTimestamp(Instant instant, VariantType micros, VariantType nanos, VariantBuilder into) {
        boolean coarse = instant.getNano() % 1000 == 0;
        BigDecimal seconds = BigDecimal.valueOf(instant.getEpochSecond()).add(BigDecimal.valueOf(instant.getNano(), 9));
        into.appendLong(
                coarse ? micros : nanos, seconds.movePointRight(coarse ? 6 : 9).longValueExact());
    }

    private static VateriteException unsupported(Object value) {
        return new VateriteException(
                ErrorCode.INVALID_ARGUMENT,
                "cannot convert a " + value.getClass().getName()
                        + " to a variant; give ObjectMapper.valueToTree of it to Variant.fromTree");
    }
}
