package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import sqlline.SqlLine;

class SqlLineTest extends WithVisits {
    @Test
    void browsesAndQueries() throws IOException {
        assertThat(run(
                        JarDriver.class.getName(),
                        JarDriver.PREFIX + folder,
                        "!dbinfo",
                        "!tables",
                        "!columns visits",
                        "!primarykeys visits",
                        "!indexes visits",
                        "!typeinfo",
                        "!procedures",
                        "SELECT upper('i') AS big, since, v:id FROM VISITS WHERE city LIKE '_zmir';",
                        "!set incremental true",
                        "SELECT v:tags FROM log;"))
                .containsPattern("getDatabaseProductName +Vaterite")
                .containsPattern("main +\\| visits +\\| TABLE")
                .containsPattern("visits +\\| paid +\\| 3 +\\| DECIMAL")
                .containsPattern("\\| I +\\| 2024-03-01 +\\| 1 ")
                .contains("[1,2]")
                .doesNotContain("Error", "Exception");
    }

    /** What SQLLine prints for commands that succeed. */
    static String run(String driver, String url, String... commands) throws IOException {
        Path script = Files.write(Files.createTempFile("sqlline", ".sql"), List.of(commands));
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        SqlLine shell = new SqlLine();
        shell.setOutputStream(printed);
        shell.setErrorStream(printed);
        String[] arguments = {
            "-d",
            driver,
            "-u",
            url,
            "-n",
            "any",
            "-p",
            "any",
            "--maxWidth=600",
            "--historyFile=" + script + ".history",
            "-f",
            script.toString()
        };
        SqlLine.Status status = shell.begin(arguments, InputStream.nullInputStream(), false);
        Files.delete(script);
        String output = printed.toString(StandardCharsets.UTF_8);
        assertThat(status).as(output).isEqualTo(SqlLine.Status.OK);
        return output;
    }
}
