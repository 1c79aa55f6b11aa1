package dev.vaterite.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.io.TempDir;

/** SQLite's sqllogictest, but for its folder "evidence", which is about SQLite's own statements. */
class LogicTest {
    private static final String SELECTS = "/test/select[1-5]\\.test";

    @TempDir
    Path temporary;

    @Test
    void someOfTheSelectScripts() throws Exception {
        LogicTally tally = run(SELECTS, 25);
        assertThat(tally.passed).isGreaterThan(300);
        assertThat(tally.differences).isEmpty();
    }

    @Test
    void someOfTheRest() throws Exception {
        assertThat(run("/test/(random/\\w+|index/(in|orderby|random|view)/10)/slt_good_1\\.test", 100).passed)
                .isGreaterThan(500);
    }

    @Test
    @Tag("long")
    void allOfTheSelectScripts() throws Exception {
        assertThat(run(SELECTS, 1).passed).isEqualTo(8884);
    }

    @Test
    @Tag("long")
    void aSampleOfTheRest(TestReporter reporter) throws Exception {
        LogicTally tally = run("/test/(index|random)/.*\\.test", 100);
        reporter.publishEntry(tally.passed + " passed, and these differ: " + tally.differences);
        assertThat(tally.passed).isGreaterThan(50_000);
    }

    private LogicTally run(String paths, int oneIn) throws IOException, SQLException, URISyntaxException {
        JarURLConnection jar = (JarURLConnection)
                LogicTest.class.getResource("/test/select1.test").openConnection();
        LogicTally tally = new LogicTally();
        try (FileSystem scripts =
                        FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()));
                Stream<Path> files = Files.walk(scripts.getPath("/test"))) {
            for (Path file :
                    files.filter(path -> path.toString().matches(paths)).toList()) {
                tally.run(file, oneIn, Files.createTempDirectory(temporary, "script"));
            }
        }
        assertThat(tally.failures).isEmpty();
        return tally;
    }
}
