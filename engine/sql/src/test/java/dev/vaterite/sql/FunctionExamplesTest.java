package dev.vaterite.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.library.Functions;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every example in the function reference gives the result that it shows. */
class FunctionExamplesTest {
    @TestFactory
    Stream<DynamicTest> examples(@TempDir Path folder) {
        Database database = new Database(folder);
        return Functions.BUILTIN.all().stream()
                .map(SqlFunction::manual)
                .map(manual -> dynamicTest(manual.name(), () -> check(database, manual)))
                .onClose(database::close);
    }

    private static void check(Database database, Manual manual) {
        String query = manual.example().startsWith("SELECT ") ? manual.example() : "SELECT " + manual.example();
        assertThat(database.rows(query)).as(query).containsExactly(manual.result());
    }
}
