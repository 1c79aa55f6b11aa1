package dev.vaterite.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.interop.LocalSpark;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** The call from a Spark program, judged by what Spark SQL makes of its rows. */
class DatasetTest extends WithShop {
    private static Dataset<Row> sql(String sql) {
        return VateriteSpark.sql(LocalSpark.SESSION, folder, sql);
    }

    @Test
    void variantsAreSparks() {
        Dataset<Row> joined = sql(
                "SELECT o.v, c.v:tier AS tier FROM orders o JOIN customers c ON o.v:customer = c.v:id WHERE o.v:id = 1");
        assertThat(joined.schema().simpleString()).isEqualTo("struct<v:variant,tier:variant>");
        assertThat(joined.selectExpr("variant_get(v, '$.tags[1]', 'string')", "tier::int")
                        .collectAsList())
                .hasToString("[[t1,0]]");
    }

    @Test
    void sparkFindsEveryKeyOfALargeObject() {
        Dataset<Row> object =
                sql("SELECT variant_object_agg(c || n, n) AS v FROM range(20) t (n), (VALUES '😀', '｡') u (c)");
        assertThat(object.selectExpr("variant_get(v, '$[\"😀7\"]', 'int')", "variant_get(v, '$[\"｡8\"]', 'int')")
                        .collectAsList())
                .hasToString("[[7,8]]");
    }

    @Test
    void everyTypeCrosses() {
        Dataset<Row> values = sql("""
                SELECT NULL, true, 1::tinyint, 2::smallint, 3::int, 4::bigint, 1.50, 1.5::decimal(30, 1), 0.5::real, 2.5::double,
                  'é', x'41', '00000000-0000-0000-0000-000000000001'::uuid, DATE '1500-03-01', TIME '10:00:00',
                  TIMESTAMP '1969-12-31 23:59:59.123456789', '2024-03-01T10:00:00+01:00'::timestamptz, INTERVAL '14' MONTH,
                  INTERVAL '2' DAY, ARRAY[1, NULL], MAP['a', 1], ROW(1, 'b')""");
        String[] names = IntStream.range(0, values.columns().length)
                .mapToObj(i -> "c" + i)
                .toArray(String[]::new);
        assertThat(values.toDF(names)
                        .selectExpr(
                                Stream.of(names).map(name -> name + "::string").toArray(String[]::new))
                        .first()
                        .mkString("|"))
                .isEqualTo(
                        "null|true|1|2|3|4|1.50|1.5|0.5|2.5|é|A|00000000-0000-0000-0000-000000000001|1500-03-01|10:00:00"
                                + "|1969-12-31 23:59:59.123456|2024-03-01 09:00:00|INTERVAL '1-2' YEAR TO MONTH"
                                + "|INTERVAL '2 00:00:00' DAY TO SECOND|[1, null]|{a -> 1}|{1, b}");
    }

    @Test
    void aQueryIsCheckedAtOnceAndAStatementRunsAtOnce() {
        assertThatThrownBy(() -> sql("SELECT nothing FROM orders")).hasMessageContaining("UNKNOWN_COLUMN");
        Dataset<Row> count = sql("COPY (SELECT v FROM customers) TO 'copied.parquet'");
        assertThat(folder.resolve("copied.parquet")).exists();
        assertThat(count.collectAsList()).hasToString("[[6000]]");
    }
}
