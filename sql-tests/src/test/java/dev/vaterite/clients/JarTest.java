package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.library.Functions;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the jar holds, and that nothing which it leaves out is needed. */
class JarTest extends WithVisits {
    @Test
    void holdsNoClassOrServiceThatAHostCouldHave() throws IOException {
        try (JarFile jar = new JarFile(BuiltJar.PATH.toFile())) {
            List<String> names = jar.stream()
                    .map(JarEntry::getName)
                    .filter(name -> !name.endsWith("/"))
                    .toList();
            assertThat(names.stream()
                            .filter(name -> name.endsWith(".class")
                                    && !name.matches("(dev/vaterite|com/github/luben/zstd|org/jline/nativ)/.*")))
                    .isEmpty();
            assertThat(names.stream().filter(name -> name.matches("META-INF/services/(?!dev\\.vaterite\\.).*")))
                    .containsExactly("META-INF/services/java.sql.Driver");
            assertThat(text(jar, "META-INF/services/java.sql.Driver").strip())
                    .isEqualTo("dev.vaterite.jdbc.VateriteDriver");
            assertThat(text(jar, "META-INF/NOTICE")).contains("Apache Calcite", "Avatica", "Parquet", "Jackson");
            assertThat(text(jar, "META-INF/LICENSE.txt")).contains("QOS.ch");
            assertThat(text(jar, "META-INF/THIRD-PARTY.txt")).contains("zstd-jni");
        }
    }

    @Test
    void runsEveryFunction() throws SQLException {
        try (Connection connection = BuiltJar.connect(folder)) {
            for (SqlFunction function : Functions.BUILTIN.all()) {
                String example = function.manual().example();
                assertThat(connection
                                .createStatement()
                                .executeQuery("SELECT (" + example + ")")
                                .next())
                        .as(example)
                        .isTrue();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "gzip", "snappy", "lz4"})
    void writesAndReadsEachCompression(String compression) throws SQLException {
        try (Connection connection = BuiltJar.connect(folder)) {
            Statement statement = connection.createStatement();
            statement.execute("COPY (SELECT * FROM visits) TO 'again.parquet' (COMPRESSION " + compression + ")");
            ResultSet rows =
                    statement.executeQuery("SELECT count(*) FROM (SELECT * FROM again INTERSECT SELECT * FROM visits)");
            rows.next();
            assertThat(rows.getInt(1)).isEqualTo(3);
        }
    }

    private static String text(JarFile jar, String name) throws IOException {
        return new String(jar.getInputStream(jar.getEntry(name)).readAllBytes(), StandardCharsets.UTF_8);
    }
}
