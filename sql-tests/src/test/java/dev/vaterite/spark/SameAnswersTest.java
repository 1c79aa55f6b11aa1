package dev.vaterite.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.vaterite.differential.Answer;
import dev.vaterite.differential.Engines;
import dev.vaterite.interop.LocalSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way to cut a plan gives the embedded engine's rows, order and errors. */
class SameAnswersTest extends WithShop {
    /** The cast fails in the tasks, but only for groups that are then left out. */
    static final String EXCUSED =
            "SELECT * FROM (SELECT v:cents::int AS c, sum(v:odd::int) AS total, min(v:state) AS s FROM orders GROUP BY 1) WHERE s <> 's0' ORDER BY 1";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v, _row FROM orders WHERE v:cents < 100",
                "SELECT v:id FROM orders ORDER BY v:state DESC, v:customer::bigint NULLS FIRST",
                "SELECT v:id FROM orders ORDER BY v:cents LIMIT 40 OFFSET 30",
                "SELECT v:state, count(*), count(DISTINCT v:customer), avg(v:cents::int) FROM orders GROUP BY 1 ORDER BY 1",
                "SELECT v:customer, array_agg(v:id::int)::variant FROM orders GROUP BY 1 ORDER BY 1 LIMIT 500",
                "SELECT count(*), count(o.v:id), sum(c.v:tier) FROM orders o FULL JOIN customers c ON o.v:customer = c.v:id",
                "SELECT sum(v:id::int * r) FROM (SELECT v, row_number() OVER (PARTITION BY v:customer ORDER BY v:state) r FROM orders)",
                "SELECT v:odd::int FROM orders LIMIT 3 OFFSET 7900",
                EXCUSED,
                "WITH t AS (SELECT v:customer::int AS c FROM orders WHERE v:customer::int > 0 GROUP BY 1 LIMIT 50) SELECT count(*) FROM t a JOIN t b ON a.c = b.c",
                "SELECT count(*) FROM orders o JOIN customers c ON coalesce(o.v:customer, parse_json('1000')) = c.v:id",
                "SELECT CASE WHEN v:id < 0 THEN (SELECT sum(v:odd::int) FROM orders) END FROM customers LIMIT 2"
            })
    void rowsAndTheirOrder(String sql) throws SQLException {
        assertSame(sql);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v:state, v:cents::int % 3, count(DISTINCT v:customer), sum(DISTINCT v:cents), string_agg(v:id::varchar, '') FROM orders GROUP BY 1, 2 ORDER BY 1, 2",
                "SELECT v:state, v:cents::int % 3, max(v:id), median(v:id::int) FROM orders GROUP BY CUBE (1, 2) ORDER BY 1, 2",
                "SELECT v:state, string_agg(v:id::varchar, ',' ORDER BY v:cents, v:id) FROM orders GROUP BY 1 ORDER BY 1",
                "SELECT t.value, count(*) FROM orders, LATERAL variant_explode(v:tags) t GROUP BY 1 ORDER BY 1",
                "SELECT v:id FROM customers WHERE v:id NOT IN (SELECT v:customer FROM orders WHERE v:customer::int > 0) ORDER BY 1",
                "SELECT v:id FROM customers c WHERE EXISTS (SELECT 1 FROM orders o WHERE o.v:customer = c.v:id) ORDER BY 1",
                "SELECT count(*), count(a.v) FROM (SELECT v FROM orders WHERE v:cents = 1) a FULL JOIN customers c ON a.v:id > c.v:id * 5",
                "SELECT count(*) FROM (SELECT v:id AS n FROM orders WHERE v:cents = 1) a JOIN customers c ON a.n > c.v:id",
                "SELECT c.v:tier, sum(o.v:cents) FROM (SELECT v FROM orders LIMIT 9000) o JOIN customers c ON o.v:customer = c.v:id GROUP BY 1 ORDER BY 1",
                "SELECT v:id FROM customers UNION ALL SELECT 1::variant UNION ALL SELECT v:id FROM orders",
                "SELECT v:id FROM customers EXCEPT SELECT v:customer FROM orders ORDER BY 1",
                "SELECT v:id, sum(v:cents::int) OVER (ORDER BY v:id) FROM orders ORDER BY 1 DESC LIMIT 10",
                "WITH t AS (SELECT v:state AS s, count(*) AS n FROM orders GROUP BY 1) SELECT a.s, b.n FROM t a JOIN t b ON a.s < b.s ORDER BY 1, 2",
                "WITH RECURSIVE r (n) AS (SELECT 1000::bigint UNION ALL SELECT n + 500 FROM r JOIN customers ON v:id::bigint = n) SELECT n FROM r",
                "SELECT count(*), max(v:id) FROM orders WHERE _file = 'none'"
            })
    void moreRowsHoweverDivided(String sql) throws SQLException {
        for (Division division : Division.values()) {
            division.apply();
            assertSame(sql);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v:odd::int FROM orders",
                "SELECT v:customer, sum(v:odd::int) FROM orders GROUP BY 1",
                "SELECT (SELECT sum(v:odd::int) FROM orders) FROM customers",
                "SELECT * FROM (SELECT sum(v:odd::int), min(v:state) AS s FROM orders GROUP BY v:cents) WHERE s = 's0'"
            })
    void theErrorIsThatOfTheEarliestRow(String sql) {
        assertThatThrownBy(() -> Answer.of(spark, sql))
                .hasMessageContainingAll("INVALID_CAST", "bad9000")
                .hasMessage(catchThrowable(() -> Answer.of(embedded, sql)).getMessage());
    }

    @Test
    void aCastInAJoinsKeyFailsOnlyForRowsThatAreWanted() throws SQLException {
        Division.BROADCAST.apply();
        String sql =
                "SELECT count(*) AS n FROM orders o JOIN customers c ON o.v:odd::int = c.v:id::int JOIN customers d ON o.v:id = d.v:id";
        assertSame(sql);
        assertSame(sql.replace("count(*)", "o.v:id") + " ORDER BY 1");
        String rows = sql.replace("count(*)", "o.v:id::int");
        Engines.execute(spark, "COPY (" + rows + ") TO 'wanted.parquet'");
        assertThat(Answer.of(embedded, "SELECT n FROM wanted").rows()).hasSize(6000);
        assertThat(VateriteSpark.sql(LocalSpark.SESSION, folder, rows).count()).isEqualTo(6000);
    }

    @Test
    void aResultLargerThanAPageComesInPages() throws SQLException {
        String setting = "spark.sql.adaptive.advisoryPartitionSizeInBytes";
        LocalSpark.SESSION.conf().set(setting, "200k");
        try {
            assertSame("SELECT v FROM orders WHERE v:id < 100 OR v:id > 8000");
        } finally {
            LocalSpark.SESSION.conf().unset(setting);
        }
    }

    @Test
    void tasksShareTheStatementsZoneAndTime() throws SQLException {
        Engines.execute(embedded, "SET time_zone = 'Asia/Tokyo'");
        Engines.execute(spark, "SET time_zone = 'Asia/Tokyo'");
        assertSame(
                "SELECT max(to_timestamp(v:id::int)::varchar), count(DISTINCT now()), min(now()) = now() FROM customers");
    }

    @Test
    void rowsInRandomOrderAreAllThere() throws SQLException {
        assertThat(Answer.of(spark, "SELECT v:id FROM customers ORDER BY random()")
                        .sorted())
                .isEqualTo(Answer.of(embedded, "SELECT v:id FROM customers").sorted());
    }

    @Test
    void equalQueriesDrawTheirOwnRandomNumbers() throws SQLException {
        String draw = "SELECT sum(random()) FROM customers";
        assertThat(Answer.of(spark, draw + " UNION ALL " + draw).rows())
                .hasSize(2)
                .doesNotHaveDuplicates();
    }

    @Test
    void jsonLinesAreCutIntoRangesAndBadOnesCountOnce() throws IOException, SQLException {
        String padding = "x".repeat(500);
        Files.write(
                folder.resolve("lines.jsonl"),
                IntStream.range(0, 20_000)
                        .mapToObj(n -> n % 2000 == 0 ? "{" : "{\"n\":" + n + ",\"p\":\"" + padding + "\"}")
                        .toList());
        try (Statement statement = spark.createStatement();
                ResultSet rows = statement.executeQuery(
                        "SELECT v:n::int FROM read_json('lines.jsonl', on_error => 'skip') ORDER BY 1")) {
            List<Integer> numbers = new ArrayList<>();
            while (rows.next()) {
                numbers.add(rows.getInt(1));
            }
            assertThat(numbers)
                    .isEqualTo(IntStream.range(0, 20_000)
                            .filter(n -> n % 2000 != 0)
                            .boxed()
                            .toList());
            assertThat(statement.getWarnings().getMessage()).contains("skipped 10 bad");
        }
    }

    private void assertSame(String sql) throws SQLException {
        assertThat(Answer.of(spark, sql).differenceFrom(Answer.of(embedded, sql)))
                .isEmpty();
    }
}
