package dev.vaterite.tpch;

import dev.vaterite.differential.Answer;
import dev.vaterite.differential.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The 22 queries give DuckDB's answers, over typed columns and over documents. */
class TpchTest {

    @TempDir
    Path folder;

    @Test
    void atASmallScale() throws IOException, SQLException {
        check(0.01, List.of("256MB"));
    }

    @Test
    @Tag("long")
    void atScaleOne() throws IOException, SQLException {
        check(1, List.of("768MB", "256MB"));
    }

    private void check(double scale, List<String> memoryLimits) throws IOException, SQLException {
        TpchFiles files = new TpchFiles(folder);
        files.write(scale);
        SoftAssertions softly = new SoftAssertions();
        try (Connection duckDb = files.openDuckDb()) {
            for (int number = 1; number <= TpchQueries.COUNT; number++) {
                String sql = TpchQueries.text(number);
                Answer expected = Answer.of(duckDb, sql);
                for (Path layout : List.of(files.typed(), files.variant())) {
                    for (String limit : memoryLimits) {
                        try (Connection ours = Engines.vaterite(layout, "memory_limit=" + limit)) {
                            softly.assertThat(Answer.of(ours, sql).differenceFrom(expected))
                                    .as("query %d over %s in %s", number, layout.getFileName(), limit)
                                    .isEmpty();
                        }
                    }
                }
            }
        }
        softly.assertAll();
    }
}
