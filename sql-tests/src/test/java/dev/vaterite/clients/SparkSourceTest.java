package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.interop.LocalSpark;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

class SparkSourceTest extends WithVisits {
    @Test
    void readsATableInPartitions() {
        Dataset<Row> visits = reader().option("dbtable", "visits")
                .option("partitionColumn", "id")
                .option("lowerBound", 1)
                .option("upperBound", 4)
                .option("numPartitions", 2)
                .load();
        assertThat(visits.schema().simpleString())
                .isEqualTo("struct<id:int,city:string,paid:decimal(5,2),instant:timestamp,clock:timestamp,"
                        + "since:date,tags:string,v:string>");
        Row row = visits.where("city LIKE 'İ%' AND paid > 1 AND since = DATE '2024-03-01'")
                .collectAsList()
                .get(0);
        assertThat(List.of(row.get(0), row.get(3), row.get(5), row.get(6)))
                .containsExactly(1, Instant.parse("2024-03-01T02:30:00.123456Z"), LocalDate.of(2024, 3, 1), "[1,2]");
        assertThat(visits.count()).isEqualTo(3);
    }

    @Test
    void readsEveryTypeFromAQuery() {
        Row row = reader().option("query", """
                SELECT v:city AS city, true AS a, 1::TINYINT AS b, 2::SMALLINT AS c, 3::BIGINT AS d, 0.5::REAL AS e, 1e0 AS f,
                  NULL AS g, X'01' AS h, TIME '10:00:00' AS i, INTERVAL '1' DAY AS j, map('a', 1) AS k, ROW(1, 2) AS l
                FROM log WHERE v:id = 2""").load().collectAsList().get(0);
        assertThat(row.mkString(" ")).startsWith("\"Iğdır\" true 1 2 3 0.5 1.0 null");
    }

    @Test
    void readsAFlatTable() {
        assertThat(reader().option("dbtable", "flat.log")
                        .load()
                        .where("paid < 1")
                        .select("city")
                        .head()
                        .getString(0))
                .isEqualTo("Iğdır");
    }

    private DataFrameReader reader() {
        return LocalSpark.SESSION
                .read()
                .format("jdbc")
                .option("driver", JarDriver.class.getName())
                .option("url", JarDriver.PREFIX + folder);
    }
}
