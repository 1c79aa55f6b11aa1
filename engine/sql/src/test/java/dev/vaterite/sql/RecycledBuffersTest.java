package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever keeps values past a batch gives the same answer over files, whose scans recycle their buffers, as over
 * computed rows, which nothing recycles. The files have many batches in a page, many small pages, or many windows of text.
 */
class RecycledBuffersTest {
    private static final List<String> FILES = List.of("large_pages", "small_pages", "unshredded", "text_lines");

    @TempDir
    static Path folder;

    private static Database parallel;
    private static Database spilling;

    @BeforeAll
    static void write() {
        parallel = open(Settings.defaults().withThreads(3));
        spilling = open(Settings.defaults().withThreads(1).withMemoryLimit(2 << 20));
        parallel.rows("""
                CREATE VIEW computed AS SELECT variant_object(
                  'id', n, 'kind', 'kind ' || n * n % 11, 'text', 'text ' || n * 7919 % 20011,
                  'odd', CASE WHEN n % 7 = 0 THEN parse_json('{"k' || n % 300 || '":' || n || '}') ELSE ('s' || n)::variant END,
                  'tags', variant_array('a' || n % 13, 'b' || n % 17)) AS v
                FROM range(12000) r (n)""");
        parallel.rows("COPY (SELECT v FROM computed) TO 'large_pages.parquet'");
        parallel.rows("COPY (SELECT v FROM computed) TO 'small_pages.parquet' (ROW_GROUP_SIZE 1000)");
        parallel.rows("COPY (SELECT v FROM computed) TO 'unshredded.parquet' (SHREDDING none, ROW_GROUP_SIZE 9000)");
        parallel.rows("COPY (SELECT v FROM computed) TO 'text_lines.jsonl'");
    }

    private static Database open(Settings settings) {
        return new Database(new Session(DataFolder.confinedTo(folder), settings, false));
    }

    @AfterAll
    static void close() {
        parallel.close();
        spilling.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v:kind, upper(v:kind), v:text::varchar, v:odd, v:tags FROM @",
                "SELECT v:kind, v:odd, ROW(v:kind::varchar, v:tags) FROM @ ORDER BY v:text::varchar",
                "SELECT v:kind, v FROM @ ORDER BY v:text DESC LIMIT 50",
                "SELECT v:kind, v:odd, count(*) FROM @ GROUP BY 1, 2 ORDER BY 1, 2",
                """
                SELECT v:kind::varchar, min(v:text::varchar), max(v:odd), first(v:odd), last(v:text), min_by(v:tags, v:text),
                  array_agg(v:text::varchar), string_agg(v:text, ''), variant_array_agg(v:odd ORDER BY v:text), mode(v:tags),
                  collect_set(v:tags[0]), percentile_disc(v:text, 0.5), count(DISTINCT v:odd), schema_of_variant_agg(v:odd)
                FROM @ GROUP BY 1 ORDER BY 1""",
                "SELECT a.v:kind, a.v:odd, b.v:kind, b.v:odd FROM @ a FULL JOIN @ b ON a.v:text = b.v:text ORDER BY a.v:id",
                """
                SELECT nullif(s, kind), n
                FROM (SELECT v:text::varchar AS s FROM @ WHERE v:id::int % 5000 = 0),
                  (SELECT n, variant_typeof(n::variant) AS kind FROM range(5000) r (n))
                ORDER BY n, 1""",
                """
                SELECT lag(v:odd) OVER w, min(v:text::varchar) OVER w, first_value(v:kind) OVER w
                FROM @ WINDOW w AS (PARTITION BY v:kind ORDER BY v:text) ORDER BY v:id""",
                "SELECT v:odd FROM @ QUALIFY row_number() OVER (PARTITION BY v:kind ORDER BY v:text) <= 3 ORDER BY 1",
                "SELECT e.value, v:text FROM @, variant_explode(v:tags) e WHERE v:id::int % 3 = 0 ORDER BY 2, 1",
                """
                WITH RECURSIVE r (kind, odd, depth) AS (
                  SELECT v:kind, v:odd, 0 FROM @ UNION SELECT kind, odd, depth + 1 FROM r WHERE depth < 1)
                SELECT kind, odd FROM r WHERE depth = 1 ORDER BY 2"""
            })
    void keptValuesOutliveTheirBatch(String query) {
        List<String> expected = parallel.rows(query.replace("@", "computed"));
        assertThat(expected).isNotEmpty();
        for (String file : FILES) {
            assertSame(parallel.rows(query.replace("@", file)), expected, file);
            if (file.endsWith("pages") && !query.contains("RECURSIVE")) {
                assertSame(spilling.rows(query.replace("@", file)), expected, file + " in little memory");
            }
        }
    }

    @Test
    void copyWritesWhatItRead() {
        List<String> expected = parallel.rows("SELECT v:kind, v:text, v:odd FROM computed");
        for (String file : FILES) {
            parallel.rows("COPY (SELECT v:kind::varchar::variant AS kind, v:text AS text, v:odd AS odd FROM " + file
                    + ") TO 'copied.parquet' (OVERWRITE true)");
            assertSame(parallel.rows("SELECT * FROM copied"), expected, file);
        }
    }

    private static void assertSame(List<String> actual, List<String> expected, String source) {
        assertThat(actual.size()).as(source).isEqualTo(expected.size());
        for (int row = 0; row < actual.size(); row++) {
            if (!actual.get(row).equals(expected.get(row))) {
                assertThat(actual.get(row)).as("row %d of %s", row, source).isEqualTo(expected.get(row));
            }
        }
    }
}
