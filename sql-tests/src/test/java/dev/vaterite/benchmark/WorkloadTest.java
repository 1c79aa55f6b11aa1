package dev.vaterite.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkloadTest {
    @Test
    @Tag("long")
    void everyQueryGivesTheAnswerOfTypedColumns(@TempDir Path folder) throws IOException, InterruptedException {
        Results results = EngineComparison.run(Query.all(), 0.02, folder, 1);
        assertThat(results.disagreements()).isEmpty();
        assertThat(results.markdown()).contains("| Unshredded VARIANT |").doesNotContain("NaN");
        assertThat(Chart.svg(results.means())).contains("by-spark", "joins").doesNotContain("NaN");
    }
}
