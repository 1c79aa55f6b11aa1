package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A query may pass over a value that does not convert only if its answer would be the same whatever stood there. */
class ExcusedCastsTest {
    private static final int QUERIES = 150;
    private static final String SOURCE =
            "SELECT id, k, s::int AS x FROM (VALUES (1, 1, '5'), (2, 1, '7'), (3, 2, BAD), (4, 2, '2'), (5, 3, '3')) t (id, k, s)";
    private static final String OTHER = "(VALUES (1, 5), (1, 2), (3, 3), (4, 7), (#, 4)) o (j, y)";

    /** Each takes rows of id, k and x from {@code @}, and gives others. A {@code #} is a small number. */
    private static final List<String> LAYERS = List.of(
            "SELECT * FROM @ WHERE k <> #",
            "SELECT * FROM @ WHERE id + 0 <> #",
            "SELECT * FROM @ WHERE x > # OR k = #",
            "SELECT id, k, CASE WHEN k <> # THEN x END AS x FROM @",
            "SELECT id, k, coalesce(nullif(id, #), x) AS x FROM @",
            "SELECT id, k, 1 AS x FROM @",
            "SELECT id, x AS k, k AS x FROM @",
            "SELECT min(id) AS id, k, sum(x) AS x FROM @ GROUP BY k",
            "SELECT count(*) AS id, k, max(x) FILTER (WHERE id <> #) AS x FROM @ GROUP BY ROLLUP (k)",
            "SELECT count(*) AS id, max(k) AS k, x FROM @ GROUP BY x",
            "SELECT count(*) AS id, max(k) AS k, min(x) AS x FROM @",
            "SELECT * FROM @ ORDER BY id, k, x LIMIT #",
            "SELECT * FROM @ ORDER BY x, id, k LIMIT # OFFSET 1",
            "SELECT id, k, sum(x) OVER (PARTITION BY k) AS x FROM @",
            "SELECT rank() OVER (ORDER BY x) AS id, k, id AS x FROM @",
            "SELECT id, k, y AS x FROM @ JOIN OTHER ON x = y",
            "SELECT id, k, x FROM @ JOIN OTHER ON k = j",
            "SELECT id, j AS k, x FROM @ JOIN OTHER ON k = j AND x >= y",
            "SELECT id, j AS k, y AS x FROM @ LEFT JOIN OTHER ON k = j AND x = y",
            "SELECT id, j AS k, x FROM @ RIGHT JOIN OTHER ON k = j",
            "SELECT coalesce(id, 9) AS id, j AS k, y AS x FROM @ FULL JOIN OTHER ON x = y",
            "SELECT * FROM @ WHERE k NOT IN (SELECT j FROM OTHER)",
            "SELECT * FROM @ WHERE NOT EXISTS (SELECT 1 FROM OTHER WHERE j = k AND y = x)",
            "SELECT y AS id, j AS k, 0 AS x FROM OTHER WHERE j = # OR y IN (SELECT x FROM @)",
            "SELECT y AS id, j AS k, 0 AS x FROM OTHER WHERE NOT EXISTS (SELECT 1 FROM @ WHERE k = j)",
            "SELECT y AS id, j AS k, (SELECT max(x) FROM @ WHERE k = j) AS x FROM OTHER",
            "SELECT * FROM @ UNION SELECT y, j, y FROM OTHER",
            "SELECT y AS id, j AS k, y AS x FROM OTHER EXCEPT SELECT * FROM @");

    @TempDir
    Path folder;

    @Test
    void anAnswerNeverDependsOnAValueThatWasPassedOver() {
        Random random = new Random(7);
        int answered = 0;
        try (Database database = new Database(folder)) {
            for (int query = 0; query < QUERIES; query++) {
                String sql = query(random);
                List<String> answer;
                try {
                    answer = database.rows(sql.replace("BAD", "'bad'"));
                } catch (VateriteException e) {
                    assertThat(e.code()).as(sql).isEqualTo(ErrorCode.INVALID_CAST);
                    continue;
                }
                answered++;
                for (String value : List.of("'0'", "'4'", "'5'", "'9'")) {
                    assertThat(database.rows(sql.replace("BAD", value)))
                            .as("%s with %s", sql, value)
                            .isEqualTo(answer);
                }
            }
        }
        assertThat(answered).isBetween(QUERIES / 4, QUERIES * 3 / 4);
    }

    @Test
    void theSecondQueryMayHoldMoreThanOneBatchMay() {
        try (Database database = new Database(folder)) {
            database.rows("SET threads = 1");
            assertThat(database.rows("""
                            SELECT count(*), sum(total)
                            FROM (SELECT sum(s::int) AS total, max(x) AS last
                                  FROM (SELECT x, if(x = 5, 'bad', '2') AS s FROM range(40000) r (x))
                                  GROUP BY repeat('a', 1000) || x)
                            WHERE last <> 5""")).containsExactly("39999 | 79998");
        }
    }

    private static String query(Random random) {
        String sql = SOURCE;
        for (int depth = 2 + random.nextInt(3); depth > 0; depth--) {
            sql = LAYERS.get(random.nextInt(LAYERS.size())).replace("@", "(" + sql + ")");
        }
        return Pattern.compile("#")
                .matcher("SELECT * FROM (" + sql.replace("OTHER", OTHER) + ") ORDER BY ALL")
                .replaceAll(unused -> String.valueOf(1 + random.nextInt(3)));
    }
}
