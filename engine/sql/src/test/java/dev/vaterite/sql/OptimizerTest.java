package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The plans that queries get, and the answers that moving their parts about must not change. */
class OptimizerTest {
    @TempDir
    static Path folder;

    private static Database database;

    @BeforeAll
    static void writeTables() throws IOException {
        database = new Database(folder);
        database.rows("""
                COPY (SELECT variant_object('id', n, 'shop', n % 100, 'item', n % 1000, 'day', n / 100) AS v
                FROM range(20000) t (n)) TO 'sales.parquet' (ROW_GROUP_SIZE 2000)""");
        database.rows(
                "COPY (SELECT n AS id, n % 2 AS open, 'town' || n % 2 AS town FROM range(100) t (n)) TO 'shops.parquet'");
        database.rows(
                "COPY (SELECT n AS id, 'kind' || n % 50 AS kind, n * 1000 AS big FROM range(1000) t (n)) TO 'items.parquet'");
        Files.writeString(folder.resolve("mixed.jsonl"), """
                {"id":1,"kind":"a","x":5}
                {"id":2,"kind":"b","x":0}
                {"id":-1,"kind":"c","x":"oops"}
                """);
        database.rows("COPY mixed TO 'shredded.parquet'");
    }

    @AfterAll
    static void close() {
        database.close();
    }

    /** The operators, from the top down and without projections. */
    private static List<String> plan(String sql) {
        return String.join("\n", database.rows("EXPLAIN " + sql))
                .lines()
                .map(String::strip)
                .filter(line -> !line.startsWith("Project"))
                .toList();
    }

    private static List<String> outline(String sql) {
        return plan(sql).stream()
                .map(line -> line.replaceFirst("^(\\w+ \\w+).*", "$1"))
                .toList();
    }

    @Test
    void theMostSelectiveJoinGoesFirstByCountsOfDistinctValues() {
        String sql =
                "SELECT s.v:id FROM shops h, sales s, items i WHERE h.id = s.v:shop::bigint AND i.id = s.v:item::bigint AND ";
        assertThat(outline(sql + "h.town = 'town1' AND i.kind = 'kind7'"))
                .containsExactly("Join INNER", "Join INNER", "Scan sales", "Scan items", "Scan shops");
        assertThat(outline(sql + "h.id = 3 AND i.kind = 'kind7'")).endsWith("Scan shops", "Scan items");
    }

    @Test
    void rangesDecideWhichSideIsKeptInMemory() {
        String sql =
                "SELECT s.v:id FROM sales s JOIN items i ON i.id = s.v:item::bigint WHERE s.v:day::int BETWEEN 50 AND ";
        assertThat(outline(sql + 52)).containsExactly("Join INNER", "Scan items", "Scan sales");
        assertThat(outline(sql + 150)).containsExactly("Join INNER", "Scan sales", "Scan items");
    }

    @Test
    void aSemiJoinGoesWhereThereAreFewestRows() {
        String joined = "SELECT s.v:id FROM sales s JOIN items i ON i.id = s.v:item::bigint WHERE ";
        assertThat(outline(joined + "i.id IN (SELECT id FROM shops)"))
                .containsExactly("Join INNER", "Scan sales", "Join SEMI", "Scan items", "Scan shops");
        assertThat(outline(joined + "i.id = 7 AND s.v:id::bigint IN (SELECT v:day::bigint FROM sales)"))
                .startsWith("Join RIGHT_SEMI", "Scan sales", "Join INNER");
    }

    @Test
    void aCastThatTheFileProvesSafeIsTestedOnlyInTheScan() {
        String sql = "SELECT i.kind FROM %s s JOIN items i ON i.id = s.v:id::bigint WHERE s.v:%s > 1";
        assertThat(outline(sql.formatted("sales", "day::int")).get(0)).startsWith("Join");
        assertThat(outline(sql.formatted("sales", "id::tinyint")).get(0)).startsWith("Filter");
        assertThat(outline(sql.formatted("shredded", "x::int")).get(0)).startsWith("Filter");
        assertThatThrownBy(() -> database.rows(sql.formatted("sales", "id::tinyint")))
                .hasMessageContaining("128");
    }

    @Test
    void aJoinsKeysSkipRowGroupsBelowOtherJoinsAndGroupings() {
        String few = " JOIN (VALUES (5::bigint)) few (n) ON few.n = s.day";
        for (String rows : List.of(
                "SELECT v:day::bigint AS day, count(*) AS c FROM sales GROUP BY 1",
                "SELECT v:day::bigint AS day, town AS c FROM sales LEFT JOIN shops ON shops.id = v:shop::bigint")) {
            assertThat(String.join("\n", database.rows("EXPLAIN ANALYZE SELECT c FROM (" + rows + ") s" + few)))
                    .contains("row_groups_skipped=9");
        }
    }

    @Test
    void nothingFailsOnRowsThatAreRuledOut() {
        for (String table : List.of("mixed", "shredded")) {
            String join = "SELECT count(*) FROM " + table + " m JOIN shops h ON h.id = m.v:id::int WHERE ";
            assertThat(database.rows(join + "m.v:x::int > 1")).containsExactly("1");
            assertThat(database.rows(join + "m.v:x::int IN (SELECT 5)")).containsExactly("1");
            assertThat(database.rows(join + "h.open = 1 AND 10 / m.v:x::int = 2 OR h.open = 0 AND m.v:kind = 'b'"))
                    .containsExactly("2");
            String either =
                    "SELECT CASE WHEN v:kind = 'a' AND %1$s OR v:id = 7 AND %1$s THEN 1 ELSE 0 END FROM " + table;
            for (String risky : List.of("v:x::int > 1", "v:x::int = 5", "10 / try_cast(v:x AS int) = 2")) {
                assertThat(database.rows(either.formatted(risky))).containsExactly("1", "0", "0");
            }
        }
    }

    @Test
    void aKeyThatEveryBranchHasIsTheJoinsKey() {
        assertThat(plan("""
                SELECT 1 FROM sales s, items i WHERE i.kind = 'kind1' AND i.id = s.v:item::bigint AND s.v:day = 1
                OR i.kind = 'kind2' AND i.id = s.v:item::bigint AND s.v:day = 2""")).anyMatch(line -> line.startsWith("Join INNER on"));
    }

    @Test
    void aConditionThatTellsEqualValuesApartSeesWholeGroups() {
        String numbers = "(VALUES (parse_json('1')), (parse_json('1e0'))) t (k)";
        assertThat(database.rows("SELECT n FROM (SELECT k, count(*) OVER (PARTITION BY k) AS n FROM " + numbers
                        + ") WHERE variant_typeof(k) = 'DOUBLE'"))
                .containsExactly("2");
        assertThat(database.rows(
                        "SELECT count(*) FROM " + numbers + " GROUP BY k HAVING variant_typeof(k) = 'INTEGER'"))
                .containsExactly("2");
    }

    @Test
    @Timeout(30)
    void expressionsDoNotDoubleWithEachLevel() {
        String plain = "SELECT id AS x FROM shops";
        String joined = plain;
        for (int level = 0; level < 40; level++) {
            plain = "SELECT x + x AS x FROM (" + plain + ")";
            joined = "SELECT x + x AS x FROM (" + joined + ") t JOIN (VALUES (1)) one (n) ON n = 1";
        }
        assertThat(database.rows("SELECT count(*) FROM (" + plain + ") WHERE x > 0"))
                .containsExactly("99");
        assertThat(database.rows("SELECT count(*) FROM (" + joined + ") WHERE x > 0"))
                .containsExactly("99");
    }

    private static String analyzed(String sql) {
        return String.join("\n", database.rows("EXPLAIN ANALYZE " + sql));
    }

    @Test
    void aJoinsKeysDropRowsInTheScanBelowAGrouping() {
        String sql = "SELECT sum(n) FROM (SELECT v:item::bigint AS item, count(*) AS n FROM sales GROUP BY 1)"
                + " JOIN items ON id = item WHERE kind = 'kind7'";
        assertThat(database.rows(sql)).containsExactly("400");
        assertThat(analyzed(sql)).containsPattern("Scan sales.*rows=400 ");
    }

    @Test
    void keysOfAnyTypeDropRowsBeforeTheyAreGrouped() {
        String sql = "SELECT n FROM (SELECT v:item::text AS item, count(*) AS n FROM sales GROUP BY 1)"
                + " JOIN (VALUES ('7'), ('x')) t (name) ON name = item";
        assertThat(database.rows(sql)).containsExactly("20");
        assertThat(analyzed(sql)).containsPattern("Aggregate count.*rows=1 ");
    }

    @Test
    void anAggregateThatIsCorrelatedByEqualitiesReadsTheOuterRowsOnce() {
        String sql = "SELECT id, (SELECT count(*) + id FROM sales WHERE v:day::bigint = i.id AND v:shop::int < 3),"
                + " (SELECT max(v:id::int) FROM sales WHERE i.id = v:day::bigint) FROM items i WHERE id IN (199, 200) ORDER BY 1";
        assertThat(database.rows(sql)).containsExactly("199 | 202 | 19999", "200 | 200 | NULL");
        assertThat(outline(sql)).filteredOn("Scan items"::equals).hasSize(1);
    }

    @Test
    void aGroupedTableThatIsNamedTwiceIsComputedOnce() {
        String sql =
                "WITH days AS (SELECT v:day::int AS d, sum(v:id::int) AS total, count(*) AS n FROM sales GROUP BY 1)"
                        + " SELECT d + n FROM days WHERE total = (SELECT max(total) FROM days)";
        assertThat(database.rows(sql)).containsExactly("299");
        assertThat(analyzed(sql)).contains("row_groups_read=10 ");
    }

    @Test
    @Timeout(30)
    void inequalitiesDoNotTryEveryPair() {
        String many = "SELECT count(*) FROM range(300000) a (n) ";
        assertThat(database.rows(many + "JOIN range(300000) b (m) ON n BETWEEN m - 1 AND m + 1"))
                .containsExactly("899998");
        assertThat(database.rows(many + "JOIN range(300000) b (m) ON m > n - 2 AND m < n AND m % 2 <> n % 2"))
                .containsExactly("299999");
        assertThat(database.rows(many + "WHERE EXISTS (SELECT 1 FROM range(300000) b (m) WHERE m::double > n::double)"))
                .containsExactly("299999");
    }

    @Test
    @Timeout(30)
    void alternativeKeysAndListsOfPairsDoNotTryEveryPair() {
        String many = "SELECT count(*) FROM range(200000) a (n) ";
        assertThat(database.rows(many + "JOIN range(200000) b (m) ON n = m OR n::double = m::double"))
                .containsExactly("200000");
        assertThat(
                        database.rows(
                                "SELECT count(*) FROM (SELECT n, n + 1 AS next FROM range(200000) a (n)) JOIN range(200000) b (m) ON n = m OR next = m"))
                .containsExactly("399999");
        assertThat(database.rows(many
                        + "WHERE (n, nullif(n, 3)) NOT IN (SELECT m, nullif(m + m % 2, 8) FROM range(200000) b (m))"))
                .containsExactly("99998");
    }

    @Test
    void severalSparseKeysAreFoundAsOneOnManyThreads() {
        String side = "(SELECT n, n %% 50000 * 1000003 AS x, nullif(n %% 2, %d) AS y FROM range(100000) t (n))";
        for (String on :
                List.of("a.x = b.x", "a.x = b.x AND a.y = b.y", "a.x = b.x AND a.y IS NOT DISTINCT FROM b.y")) {
            for (int absent : List.of(1, 2)) {
                boolean losesHalf = absent == 1 && on.endsWith("= b.y");
                assertThat(database.rows("SELECT count(*), max(abs(a.n - b.n)) FROM %1$s a JOIN %1$s b ON %2$s"
                                .formatted(side.formatted(absent), on)))
                        .containsExactly((losesHalf ? 100000 : 200000) + " | 50000");
            }
        }
    }

    @Test
    void slidingFramesGiveWhatTheTreeOfStatesDoes() {
        for (String type : List.of("int", "bigint", "decimal(12, 2)", "decimal(4, 1)", "double")) {
            for (String function : List.of("count", "sum", "avg", "min", "max")) {
                String rows = "(SELECT n, CASE WHEN n % 40 > 9 THEN n * n % 1009 - 500 END::" + type
                        + " AS x FROM range(5000) t (n))";
                assertThat(database.rows("SELECT count(*) FROM (SELECT 1 FROM " + rows
                                + " WINDOW w AS (PARTITION BY n / 900 ORDER BY n ROWS BETWEEN 4 PRECEDING AND 1 FOLLOWING) QUALIFY "
                                + "%1$s(x) OVER w IS DISTINCT FROM %1$s(x) FILTER (WHERE n >= 0) OVER w)"
                                        .formatted(function)))
                        .as("%s of %s", function, type)
                        .containsExactly("0");
            }
        }
    }

    @Test
    void aSearchOfIntervalsFindsWhatTryingEveryPairDoes() {
        String intervals = "(SELECT n, n %% 3 AS k, (nullif(n * 7919 %% 101, 5) - 50)::%1$s * %2$s AS low,"
                + " (nullif(n * 7919 %% 101 + n * n %% 13, 9) - 52)::%1$s * %2$s AS high FROM range(200) t (n))";
        for (String table : List.of(
                intervals.formatted("int", 1),
                intervals.formatted("double", 1),
                intervals.formatted("bigint", 1L << 56))) {
            for (String on : List.of(
                    "a.low >= b.low AND a.low < b.high",
                    "b.low BETWEEN a.low AND a.high AND a.k = b.k",
                    "a.low <= b.high AND b.low <= a.high",
                    "a.high > b.low AND a.n % 7 = 0")) {
                for (String kind : List.of("", "FULL", "SEMI", "ANTI")) {
                    String sql = "SELECT count(*), sum(a.n) FROM " + table + " a " + kind + " JOIN " + table + " b ON ";
                    assertThat(database.rows(sql + on))
                            .as(sql + on)
                            .isEqualTo(database.rows(sql + "coalesce(" + on + ", false)"));
                }
            }
        }
    }

    @Test
    void aCorrelatedAggregateIsComputedOnlyForValuesThatPassACheapTest() {
        List<String> outline = outline("""
                SELECT 1 FROM items i WHERE id IN (SELECT id FROM shops)
                AND big > (SELECT sum(v:day::int) FROM sales WHERE v:item::bigint < i.id)""");
        assertThat(outline).filteredOn("Scan shops"::equals).hasSize(2);
    }
}
