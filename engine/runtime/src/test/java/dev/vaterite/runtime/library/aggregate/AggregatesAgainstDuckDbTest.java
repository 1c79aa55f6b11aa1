package dev.vaterite.runtime.library.aggregate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.testing.DuckDb;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AggregatesAgainstDuckDbTest {
    private static final int ROWS = 900;
    private static final Map<String, DataType> TYPES = Map.of(
            "small",
            DataType.INTEGER,
            "big",
            DataType.BIGINT,
            "x",
            DataType.DOUBLE,
            "y",
            DataType.DOUBLE,
            "price",
            DataType.decimal(12, 2),
            "wide",
            DataType.decimal(34, 4),
            "word",
            DataType.VARCHAR,
            "flag",
            DataType.BOOLEAN,
            "quarter",
            DataType.DOUBLE,
            "dash",
            DataType.VARCHAR);
    private static final Map<String, List<Object>> COLUMNS = new LinkedHashMap<>();
    private static DuckDb duckDb;

    @BeforeAll
    static void load() throws SQLException {
        Random random = new Random(1);
        List<String> words = List.of("", "a", "ab", "é", "｡", "😀", "zebra");
        column("small", random, () -> (long) random.nextInt(40) - 20);
        column("big", random, random::nextLong);
        column("x", random, random::nextGaussian);
        column("y", random, () -> 1e6 + random.nextDouble());
        column("price", random, () -> BigDecimal.valueOf(random.nextInt(), 2));
        column(
                "wide",
                random,
                () -> new BigDecimal(new BigInteger(110, random).subtract(BigInteger.ONE.shiftLeft(109)), 4));
        column("word", random, () -> words.get(random.nextInt(words.size())));
        column("flag", random, () -> random.nextInt(9) > 0);
        COLUMNS.put("quarter", Collections.nCopies(ROWS, 0.25));
        COLUMNS.put("dash", Collections.nCopies(ROWS, "--"));
        duckDb = new DuckDb();
        duckDb.execute("SET threads = 1");
        String rows = IntStream.range(0, ROWS)
                .mapToObj(row -> COLUMNS.values().stream()
                        .map(values -> values.get(row) == null ? "NULL" : "'" + values.get(row) + "'")
                        .collect(Collectors.joining(", ", "(" + row + ", ", ")")))
                .collect(Collectors.joining(", "));
        duckDb.execute(COLUMNS.keySet().stream()
                .map(name -> name + " " + TYPES.get(name))
                .collect(Collectors.joining(", ", "CREATE TABLE t (id INT, ", ")")));
        duckDb.execute("INSERT INTO t VALUES " + rows);
    }

    private static void column(String name, Random random, Supplier<Object> values) {
        COLUMNS.put(
                name,
                Stream.generate(() -> random.nextInt(6) == 0 && !name.equals("big") ? null : values.get())
                        .limit(ROWS)
                        .toList());
    }

    @AfterAll
    static void close() throws SQLException {
        duckDb.close();
    }

    /** After a bar comes DuckDB's spelling, where that differs. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "count()",
                "count(word)",
                "count_if(flag)|count(*) FILTER (flag)",
                "sum(small)",
                "sum(big)",
                "sum(x)",
                "sum(price)",
                "sum(wide)",
                "avg(small)",
                "avg(big)",
                "avg(x)",
                "avg(price)",
                "avg(wide)",
                "min(small)",
                "max(big)",
                "min(x)",
                "max(x)",
                "min(wide)",
                "max(wide)",
                "min(word)",
                "max(word)",
                "min(flag)",
                "bool_and(flag)",
                "bool_or(flag)",
                "bit_and(big)",
                "bit_or(small)",
                "bit_xor(big)",
                "var_samp(y)",
                "var_pop(price)",
                "stddev(x)",
                "stddev_pop(small)",
                "covar_samp(y, x)",
                "covar_pop(y, x)",
                "corr(y, x)|nullif(corr(y, x), 'NaN')",
                "regr_slope(y, x)|nullif(regr_slope(y, x), 'NaN')",
                "regr_intercept(y, x)",
                "regr_r2(y, x)",
                "regr_count(y, x)",
                "regr_avgx(y, x)",
                "regr_avgy(y, x)",
                "regr_sxx(y, x)",
                "regr_syy(y, x)",
                "regr_sxy(y, x)",
                "min_by(word, x)|arg_min_null(word, x)",
                "max_by(wide, big)|arg_max_null(wide, big)",
                "max_by(big, word)|first(big ORDER BY word DESC, id) FILTER (word IS NOT NULL)",
                "min_by(big, small)|first(big ORDER BY small, id) FILTER (small IS NOT NULL)",
                "first(word)",
                "last(price)",
                "any_value(wide)",
                "median(small)",
                "median(word)",
                "percentile_cont(x, quarter)|quantile_cont(x, 0.25)",
                "percentile_disc(wide, quarter)|quantile_disc(wide, 0.25)",
                "percentile_disc(small, quarter)|quantile_disc(small, 0.25)",
                "mode(word)|(SELECT word FROM t u WHERE u.id % GROUPS = g AND word IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 1)",
                "string_agg(word)",
                "string_agg(word, dash)|string_agg(word, '--')",
                "array_agg(word)",
                "collect_list(price)|coalesce(list(price) FILTER (price IS NOT NULL), [])",
                "approx_count_distinct(small)|count(DISTINCT small)"
            })
    void agrees(String calls) throws SQLException {
        String[] parts = calls.split("\\|", -1)[0].split("[(), ]+", 0);
        Aggregation aggregation = new Aggregation(parts[0]);
        Stream.of(parts).skip(1).forEach(column -> aggregation.with(TYPES.get(column), COLUMNS.get(column)));
        for (int groupCount : new int[] {1, 7, 450}) {
            int[] groups = IntStream.range(0, ROWS).map(row -> row % groupCount).toArray();
            List<Object> actual = aggregation.results(groups, groupCount, new Random(calls.hashCode() + groupCount));
            String query = "SELECT " + calls.substring(calls.indexOf('|') + 1)
                    + " FROM (SELECT *, id % GROUPS AS g FROM t) GROUP BY g ORDER BY g";
            List<List<Object>> expected = duckDb.query(query.replace("GROUPS", "" + groupCount));
            assertThat(actual).hasSameSizeAs(expected);
            for (int group = 0; group < groupCount; group++) {
                assertSame(actual.get(group), expected.get(group).get(0));
            }
        }
    }

    private static void assertSame(Object actual, Object expected) throws SQLException {
        if (expected instanceof java.sql.Array array) {
            assertThat(actual).isEqualTo(Arrays.asList((Object[]) array.getArray()));
        } else if (expected instanceof Double number && actual != null) {
            assertThat(((Number) actual).doubleValue()).isCloseTo(number, within(1e-6 * Math.max(1, Math.abs(number))));
        } else {
            assertThat(String.valueOf(actual)).isEqualTo(String.valueOf(expected));
        }
    }
}
