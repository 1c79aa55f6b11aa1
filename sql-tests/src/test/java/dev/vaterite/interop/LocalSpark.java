package dev.vaterite.interop;

import dev.vaterite.variant.Variant;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.unsafe.types.VariantVal;
import scala.jdk.javaapi.CollectionConverters;

/** One Spark session for all tests, which listens on the loopback address alone and ends with the JVM. */
public final class LocalSpark {
    public static final SparkSession SESSION = SparkSession.builder()
            .master(System.getProperty("spark.master", "local[2]"))
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config(
                    "spark.sql.warehouse.dir",
                    Path.of("target", "spark-warehouse").toUri().toString())
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.datetime.java8API.enabled", true)
            .config("spark.hadoop.parquet.page.verify-checksum.enabled", true)
            .getOrCreate();

    private LocalSpark() {}

    /** The rows of a query in which {@code @} stands for the table, with values in the classes that we use. */
    static List<Object> query(String sql, Path table) {
        return SESSION.sql(sql.replace("@", "parquet.`" + table + "`")).collectAsList().stream()
                .map(LocalSpark::toOurs)
                .toList();
    }

    private static Object toOurs(Object value) {
        if (value instanceof Row row) {
            return IntStream.range(0, row.size())
                    .mapToObj(index -> toOurs(row.get(index)))
                    .toList();
        }
        if (value instanceof scala.collection.Seq<?> elements) {
            return CollectionConverters.asJava(elements).stream()
                    .map(LocalSpark::toOurs)
                    .toList();
        }
        if (value instanceof scala.collection.Map<?, ?> entries) {
            Map<Object, Object> map = new HashMap<>();
            CollectionConverters.asJava(entries).forEach((key, entry) -> map.put(toOurs(key), toOurs(entry)));
            return map;
        }
        if (value instanceof VariantVal variant) {
            return Variant.of(variant.getMetadata(), variant.getValue());
        }
        if (value instanceof Float number) {
            return number.doubleValue();
        }
        return value instanceof Byte || value instanceof Short || value instanceof Integer
                ? ((Number) value).longValue()
                : value;
    }
}
