package dev.vaterite;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A path with few distinct values of several types is read from two dictionaries, and must act as it does in JSON. */
class DriftingTypesTest {
    @TempDir
    static Path folder;

    private static Vaterite data;

    @BeforeAll
    static void writeFiles() throws IOException {
        Random random = new Random(3);
        List<String> odd = List.of("2.5", "\"7\"", "\"many\"", "null", "true", "1e0", "1e300");
        List<String> lines = new ArrayList<>();
        for (int id = 0; id < 20_000; id++) {
            String[] values = Stream.generate(() -> random.nextInt(12) > 0
                            ? String.valueOf(2 + random.nextInt(40))
                            : odd.get(random.nextInt(odd.size())))
                    .limit(3)
                    .toArray(String[]::new);
            String field = random.nextInt(10) == 0 ? "" : ",\"x\":" + values[0];
            lines.add("{\"id\":" + id + field + ",\"list\":[" + values[1] + "," + values[2] + "]}");
        }
        Files.write(folder.resolve("plain.jsonl"), lines);
        data = Vaterite.open(folder);
        data.execute("COPY (SELECT * FROM plain) TO 'shredded.parquet'");
        data.execute("COPY (SELECT * FROM shredded) TO 'rewritten.parquet'");
    }

    @AfterAll
    static void close() {
        data.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT v, v:x, v:x IS NULL, v:list[1], v:x.deeper, try_cast(v:x AS decimal(5,1)), v:x::varchar FROM %s",
                "SELECT v:x, count(*) FROM %s GROUP BY 1 ORDER BY 1",
                "SELECT v:id, v:x FROM %s ORDER BY v:x DESC, v:id",
                "SELECT min(v:x), max(v:x), count(v:x), count(DISTINCT v:x) FROM %s",
                "SELECT sum(v:x), sum(v:x::decimal(9,2)) FROM %s WHERE v:x BETWEEN 2 AND 30",
                "SELECT e.value, count(*) FROM %s t, LATERAL variant_explode(t.v:list) e GROUP BY 1 ORDER BY 1",
                "SELECT count(*) FROM %1$s a JOIN %1$s b ON a.v:x = b.v:list[0] WHERE a.v:id < 100",
                "SELECT variant_set(v, '$.y', v:x), variant_object('x', v:x), coalesce(v:x, v:list[0]) FROM %s",
                "SELECT x, count(*) FROM flat.%s GROUP BY 1 ORDER BY 1"
            })
    void shreddedFilesGiveTheAnswersOfJson(String query) {
        List<List<String>> expected = rows(query.formatted("plain"));
        assertThat(expected).isNotEmpty();
        assertThat(rows(query.formatted("shredded"))).isEqualTo(expected);
        assertThat(rows(query.formatted("rewritten"))).isEqualTo(expected);
    }

    private static List<List<String>> rows(String sql) {
        List<List<String>> all = new ArrayList<>();
        try (Rows rows = data.query(sql)) {
            while (rows.next()) {
                all.add(IntStream.range(0, rows.columns().size())
                        .mapToObj(rows::getString)
                        .toList());
            }
        }
        return all;
    }
}
