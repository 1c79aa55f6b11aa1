package dev.vaterite.jdbc;

import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.Collection;
import java.util.GregorianCalendar;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/**
 * Converts between {@code java.time} and JDBC's older classes, which are instants that show the right fields only in some
 * calendar's zone; by default the JVM's. Going by fields keeps dates before 1582 and old zone offsets as they print.
 */
@SuppressWarnings({"JavaUtilDate", "JavaLocalTimeGetNano", "JavaLocalDateTimeGetNano"})
final class LegacyTimes {
    private static final int NANOS_PER_MILLI = 1_000_000;

    private LegacyTimes() {}

    static Date date(LocalDate date, @Nullable Calendar zone) {
        return new Date(millis(date.atStartOfDay(), zone));
    }

    static Time time(LocalTime time, @Nullable Calendar zone) {
        return new Time(millis(time.atDate(LocalDate.EPOCH), zone) + time.getNano() / NANOS_PER_MILLI);
    }

    static Timestamp timestamp(LocalDateTime time, @Nullable Calendar zone) {
        Timestamp timestamp = new Timestamp(millis(time, zone));
        timestamp.setNanos(time.getNano());
        return timestamp;
    }

    /** Reaches into arrays, collections and maps. Any other value is returned as it is. */
    static @Nullable Object toJavaTime(@Nullable Object value, @Nullable Calendar zone) {
        if (value instanceof Object[] elements) {
            return toJavaTime(Arrays.asList(elements), zone);
        }
        if (value instanceof Collection<?> elements) {
            return elements.stream()
                    .<@Nullable Object>map(element -> toJavaTime(element, zone))
                    .toList();
        }
        if (value instanceof Map<?, ?> fields) {
            Map<Object, @Nullable Object> converted = new LinkedHashMap<>();
            fields.forEach((key, field) -> converted.put(key, toJavaTime(field, zone)));
            return converted;
        }
        return value instanceof java.util.Date instant ? fields(instant, zone) : value;
    }

    private static Object fields(java.util.Date value, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.setTime(value);
        int year = fields.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - fields.get(Calendar.YEAR)
                : fields.get(Calendar.YEAR);
        LocalDate date =
                LocalDate.of(year, fields.get(Calendar.MONTH) + 1, 1).plusDays(fields.get(Calendar.DAY_OF_MONTH) - 1L);
        LocalTime time = LocalTime.of(
                fields.get(Calendar.HOUR_OF_DAY),
                fields.get(Calendar.MINUTE),
                fields.get(Calendar.SECOND),
                value instanceof Timestamp precise
                        ? precise.getNanos()
                        : fields.get(Calendar.MILLISECOND) * NANOS_PER_MILLI);
        if (value instanceof Date) {
            return date;
        }
        return value instanceof Time ? time : date.atTime(time);
    }

    private static long millis(LocalDateTime time, @Nullable Calendar zone) {
        Calendar fields = calendar(zone);
        fields.clear();
        fields.set(
                time.getYear(),
                time.getMonthValue() - 1,
                time.getDayOfMonth(),
                time.getHour(),
                time.getMinute(),
                time.getSecond());
        return fields.getTimeInMillis();
    }

    private static Calendar calendar(@Nullable Calendar zone) {
        return new GregorianCalendar(zone == null ? TimeZone.getDefault() : zone.getTimeZone(), Locale.ROOT);
    }
}
