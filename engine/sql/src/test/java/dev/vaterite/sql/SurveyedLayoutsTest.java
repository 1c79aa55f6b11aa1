package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Footers and shredded leaves must tell what the rebuilt documents tell. */
class SurveyedLayoutsTest {
    @TempDir
    Path folder;

    /** Also reads every flat column, since no cast of one may fail. */
    private static void assertAgreesWithRebuilt(Database database, String table) {
        String columns = database.rows("DESCRIBE " + table).stream()
                .map(line -> line.split(" \\| "))
                .map(column -> column[1].equals("VARIANT")
                        ? "variant_from_bytes(variant_metadata_bytes(%1$s), variant_value_bytes(%1$s)) AS %1$s"
                                .replace("%1$s", column[0])
                        : column[0])
                .collect(Collectors.joining(", "));
        database.rows("CREATE OR REPLACE TEMP VIEW rebuilt AS SELECT " + columns + " FROM " + table);
        for (String statement : List.of("DESCRIBE flat.", "SELECT * FROM flat.", "SUMMARIZE ")) {
            assertThat(database.rows(statement + table))
                    .as(statement + table)
                    .isEqualTo(database.rows(statement + "rebuilt"));
        }
    }

    @Test
    void otherWritersFiles() {
        try (Database database = new Database(Shared.path("corpus/writers"))) {
            List<String> tables = database.session.tables().stream()
                    .map(TableEntry::name)
                    .filter(name -> !name.contains("."))
                    .toList();
            assertThat(tables).hasSizeGreaterThan(30).allSatisfy(table -> assertAgreesWithRebuilt(database, table));
        }
    }

    @Test
    void everyShreddedTypeOfParquetTesting() throws IOException {
        Path cases = Shared.path("corpus/parquet-testing/shredded_variant");
        try (Database database = new Database(cases)) {
            Variant.parseJson(Files.readString(cases.resolve("cases.json"))).elements().stream()
                    .filter(entry -> entry.get("parquet_file") != null && entry.get("error_message") == null)
                    .map(entry -> '"' + entry.get("parquet_file").getString().replace(".parquet", "\""))
                    .forEach(table -> assertAgreesWithRebuilt(database, table));
        }
    }

    @Test
    void randomDocuments() throws IOException {
        RandomDocuments documents = RandomDocuments.ofJson(7);
        Files.write(
                folder.resolve("t.jsonl"),
                Stream.generate(() -> RandomDocuments.toJson(documents.nextObject()))
                        .limit(40)
                        .toList());
        try (Database database = new Database(folder)) {
            database.rows("COPY t TO 'p.parquet' (ROW_GROUP_SIZE 7)");
            assertAgreesWithRebuilt(database, "p");
            database.rows("SET threads = 1");
            assertThat(database.rows("SUMMARIZE t")).isEqualTo(database.rows("SUMMARIZE p"));
            assertThat(database.rows("DESCRIBE flat.t")).isEqualTo(database.rows("DESCRIBE flat.p"));
        }
    }
}
