package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.parquet.io.Failures;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HashMap;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import org.apache.parquet.format.FileMetaData;

/**
 * Which values Spark wrote in the Julian calendar and with the zone offsets of {@code java.util}, as it did before version
 * 3 and still does when asked to.
 *
 * @param annotated dates, and instants in 64 bits
 */
record LegacyCalendar(boolean annotated, boolean int96) {
    private static final long FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15).toEpochDay();
    private static final long MICROS_OF_1900 =
            TimeUnit.DAYS.toMicros(LocalDate.of(1900, 1, 1).toEpochDay());

    static LegacyCalendar of(FileMetaData file) {
        Map<String, String> entries = new HashMap<>();
        if (file.key_value_metadata != null) {
            file.key_value_metadata.forEach(entry -> entries.put(entry.key, String.valueOf(entry.value)));
        }
        String version = entries.getOrDefault("org.apache.spark.version", "");
        boolean old = version.startsWith("2.");
        return new LegacyCalendar(
                old || entries.containsKey("org.apache.spark.legacyDateTime"),
                old || version.startsWith("3.0.") || entries.containsKey("org.apache.spark.legacyINT96"));
    }

    /** The day that has the same year, month and day of the month. A leap day that only Caesar had becomes 1 March. */
    static long rebaseDay(long day) {
        if (day >= FIRST_GREGORIAN_DAY) {
            return day;
        }
        Calendar julian = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC));
        julian.setTimeInMillis(TimeUnit.DAYS.toMillis(day));
        int year = julian.get(Calendar.ERA) == GregorianCalendar.BC
                ? 1 - julian.get(Calendar.YEAR)
                : julian.get(Calendar.YEAR);
        return LocalDate.of(year, julian.get(Calendar.MONTH) + 1, 1).toEpochDay()
                + julian.get(Calendar.DAY_OF_MONTH)
                - 1;
    }

    /** What an older instant means depends on the writer's time zone, and on its JVM's idea of that zone's history. */
    static long requireModern(long micros) {
        if (micros < MICROS_OF_1900) {
            throw Failures.unsupported("Spark wrote a timestamp before 1900 in its legacy calendar; rewrite the file "
                    + "with spark.sql.parquet.datetimeRebaseModeInWrite and int96RebaseModeInWrite set to CORRECTED");
        }
        return micros;
    }
}
