package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Long statements take linear time, and deep ones are refused with an error of ours. */
@Timeout(120)
class LargeStatementTest {
    @TempDir
    Path folder;

    private List<String> rows(String sql) {
        try (Database database = new Database(folder)) {
            return database.rows(sql);
        }
    }

    private static String repeated(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }

    @Test
    void longListsAndChains() {
        String from = "SELECT count(*) FROM generate_series(1, 10) g WHERE ";
        assertThat(rows(from + "g IN (" + repeated(50_000, ", ", i -> "" + 2 * i) + ")"))
                .containsExactly("5");
        assertThat(rows(from + repeated(10_000, " OR ", i -> "g = " + 2 * i))).containsExactly("5");
        assertThat(rows(from + repeated(10_000, " AND ", i -> "g <> " + 2 * i))).containsExactly("5");
        assertThat(rows("SELECT count(*) FROM (VALUES " + repeated(10_000, ", ", i -> "(" + i + ", 'a')") + ")"))
                .containsExactly("10000");
        assertThat(rows("SELECT count(*) FROM (" + repeated(3000, " UNION ALL ", i -> "SELECT " + i) + ")"))
                .containsExactly("3000");
        assertThat(rows("SELECT " + repeated(400, " + ", i -> "g") + " FROM generate_series(1, 1) g"))
                .containsExactly("400");
    }

    @Test
    void deepNestingIsRefused() {
        List<String> statements = List.of(
                "SELECT " + "(".repeat(100_000) + "1" + ")".repeat(100_000),
                "SELECT " + repeated(100_000, " + ", i -> "1"),
                "SELECT * FROM (".repeat(20_000) + "SELECT 1" + ")".repeat(20_000),
                "SELECT " + "(".repeat(40) + "true" + " BETWEEN false AND true)".repeat(40),
                "SELECT 1 AS a0, " + repeated(60, ", ", i -> "a" + i + " + a" + i + " AS a" + (i + 1)),
                "WITH t0 AS (SELECT 1), "
                        + repeated(60, ", ", i -> "t" + (i + 1) + " AS (TABLE t" + i + " UNION ALL TABLE t" + i + ")")
                        + " TABLE t60",
                "SELECT 1 GROUP BY CUBE (" + repeated(40, ", ", i -> "'" + i + "'") + ")");
        for (String sql : statements) {
            assertThatThrownBy(() -> rows(sql)).as(sql.substring(0, 30)).hasMessageStartingWith("LIMIT_EXCEEDED");
        }
    }
}
