package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query that leaves open which rows it takes still takes the same ones wherever its plan reads them again. */
class RepeatedRowsTest {
    /** The threads that fill the join's table decide the order of these rows. */
    private static final String PAIRS =
            "SELECT y.id, y.id + 1 AS successor, x.k FROM many x JOIN few y ON x.k = y.k WHERE x.id + y.k < 1";

    private static final List<String> CHOICES =
            List.of(" LIMIT 100", " ORDER BY x.k LIMIT 100", " QUALIFY row_number() OVER (ORDER BY x.k) <= 100");

    /** Each counts the rows of {@code @}. */
    private static final List<String> COUNTS = List.of(
            "SELECT count(DISTINCT id) FROM (@) JOIN range(300000) r (n) ON id = n OR successor = n",
            "SELECT count(*) FROM (@) WHERE (SELECT count(*) FROM range(3) r (n) WHERE n < id) >= k",
            "WITH t AS (@) SELECT count(*) + sum(a.k) FROM t a JOIN t b ON a.id = b.successor - 1");

    @TempDir
    Path folder;

    @Test
    void everyReaderGetsTheSameRows() {
        try (Database database = new Database(folder)) {
            database.rows("SET threads = 4");
            copy(database, "many", 200000);
            copy(database, "few", 100000);
            for (String choice : CHOICES) {
                for (String count : COUNTS) {
                    String sql = count.replace("@", PAIRS + choice);
                    assertThat(database.rows(sql)).as(sql).containsExactly("100");
                }
            }
            String filtered =
                    "WITH t AS (" + PAIRS + " QUALIFY row_number() OVER (PARTITION BY x.k ORDER BY x.k) <= 100)"
                            + " SELECT count(*) FROM t a JOIN t b ON a.id = b.id WHERE a.k < 1";
            assertThat(database.rows(filtered)).containsExactly("100");
        }
    }

    private static void copy(Database database, String table, int rows) {
        database.rows("COPY (SELECT id, id %% 500 AS k FROM range(%d) r (id)) TO '%s.parquet' (ROW_GROUP_SIZE 4000)"
                .formatted(rows, table));
    }
}
