package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SummarizeTest {
    @TempDir
    Path folder;

    @Test
    void listsEachKindAtEachPath() throws IOException {
        Files.write(
                folder.resolve("t.jsonl"),
                List.of(
                        "{\"n\":1,\"a b\":[{\"x\":2.50},null,{\"x\":-1.25}],\"s\":\"a" + "é".repeat(40) + "\"}",
                        "{\"n\":\"one\",\"a b\":[],\"s\":\"\"}",
                        "{\"n\":30.0}"));
        try (Database database = new Database(folder)) {
            database.rows("COPY t TO 'p.parquet'");
            assertThat(database.rows("SUMMARIZE t"))
                    .containsExactly(
                            "v | $ | OBJECT | 3 | NULL",
                            "v | $[\"a b\"] | ARRAY | 2 | NULL",
                            "v | $[\"a b\"][*] | NULL | 1 | null",
                            "v | $[\"a b\"][*] | OBJECT | 2 | NULL",
                            "v | $[\"a b\"][*].x | DECIMAL | 2 | 2.5",
                            "v | $.n | INTEGER | 2 | 30",
                            "v | $.n | STRING | 1 | one",
                            "v | $.s | STRING | 2 | a" + "é".repeat(29) + "…")
                    .isEqualTo(database.rows("SUMMARIZE 'p.parquet'"));
        }
    }

    @Test
    void ordinaryColumnsHaveTheirOwnTypes() {
        try (Database database = new Database(folder)) {
            assertThat(database.rows(
                            "SUMMARIZE SELECT x, ARRAY[x] AS a, DATE '2024-03-01' AS d, INTERVAL '1' MONTH AS i,"
                                    + " NULL::variant AS v FROM (VALUES 1.5, 2.0, NULL) t (x)"))
                    .hasSize(8)
                    .startsWith("x | $ | DECIMAL(2, 1) | 2 | 2", "a | $ | DECIMAL(2, 1) ARRAY | 3 | NULL")
                    .contains("d | $ | DATE | 3 | 2024-03-01")
                    .endsWith("v | $ | VARIANT | 0 | NULL");
        }
    }

    @Test
    void theKeysOfAMapAreNotListed() {
        try (Database database = new Database(folder)) {
            assertThat(
                            database.rows(
                                    "SUMMARIZE SELECT variant_object('m', variant_object('k' || i, i)) AS v FROM range(50000) r (i)"))
                    .containsExactly("v | $ | OBJECT | 50000 | NULL", "v | $.m | OBJECT | 50000 | {…}");
        }
    }
}
