package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A join's keys let some unwanted rows be dropped early and not others, which no expression may get to see. */
class JoinHintsTest {
    /** Dense integers, integers that are hashed, and strings. */
    private static final List<String> KEYS = List.of("(%s)", "(%s) * 1000000007", "'k' || (%s)");

    @TempDir
    Path folder;

    @Test
    void noGroupComesOutWithSomeOfItsRows() {
        for (String key : KEYS) {
            try (Database database = withWantedKeys(key)) {
                // The first rows are all unwanted, and so are dropped. Among the rest, too few are for that to pay.
                copy(database, "facts", """
                        SELECT %s AS k, if(x < 8192, 1000, if(x %% 1000 < 900, 1, -1)) AS amount FROM range(40000) r (x)
                        """.formatted(key.formatted("if(x < 8192, 900 + x % 100, x % 1000)")));
                assertThat(database.rows("""
                                SELECT count(size)
                                FROM (SELECT k, ln(sum(amount)) AS size FROM facts GROUP BY k) JOIN wanted USING (k)""")).as(key).containsExactly("900");
            }
        }
    }

    @Test
    void noRowComesOutWithoutThePartnerThatItHas() {
        for (String key : KEYS) {
            try (Database database = withWantedKeys(key)) {
                copy(database, "facts", "SELECT %s AS k FROM range(20000) r (x)".formatted(key.formatted("x % 1000")));
                copy(database, "sizes", "SELECT %s AS k, 5 AS n FROM range(4000) r (x)".formatted(key.formatted("x")));
                assertThat(database.rows("""
                                SELECT count(size)
                                FROM (SELECT k, ln(coalesce(n, 0)) AS size FROM facts LEFT JOIN sizes USING (k))
                                JOIN wanted USING (k)""")).as(key).containsExactly("18000");
            }
        }
    }

    private Database withWantedKeys(String key) {
        Database database = new Database(folder);
        copy(database, "wanted", "SELECT %s AS k FROM range(900) r (x)".formatted(key.formatted("x")));
        return database;
    }

    private static void copy(Database database, String table, String query) {
        database.rows("COPY (%s) TO '%s.parquet' (OVERWRITE true)".formatted(query, table));
    }
}
