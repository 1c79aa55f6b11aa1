package dev.vaterite.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.spark.Division;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random queries give the same answers on Spark as embedded. */
@Tag("long")
class RandomQueriesOnSparkTest {
    @TempDir
    Path folder;

    @Test
    void fourHundred() throws IOException, SQLException {
        try (Connection embedded = new RandomTables(0).asDocuments(folder, 0);
                Connection spark = Engines.vaterite(folder, Division.PROPERTY)) {
            for (int seed = 0; seed < 400; seed++) {
                (seed % 2 == 0 ? Division.SHUFFLE : Division.BROADCAST).apply();
                RandomQueries.Generated query = RandomQueries.generate(seed);
                assertThat(RandomQueriesTest.answer(spark, query)
                                .differenceFrom(RandomQueriesTest.answer(embedded, query)))
                        .as("seed %d: %s", seed, query.sql())
                        .isEmpty();
            }
        } finally {
            Division.NONE.apply();
        }
    }
}
