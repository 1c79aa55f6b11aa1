package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.variant.ErrorCode;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A connection to {@code data} must neither read nor change {@code data2}, which lies beside it. */
@DisabledOnOs(OS.WINDOWS)
class ConfinementTest {
    private static volatile boolean loaded;

    @TempDir
    Path top;

    private Path data;
    private Path outside;
    private Sql sql;

    public static final class Tripwire {
        static {
            loaded = true;
        }
    }

    @BeforeEach
    void connect() throws IOException, SQLException {
        data = Files.createDirectory(top.toRealPath().resolve("data"));
        outside = Files.createDirectory(data.resolveSibling("data2"));
        Files.writeString(data.resolve("t.json"), "1");
        Files.writeString(outside.resolve("secret.json"), "42");
        Files.writeString(outside.resolve("secret.view.sql"), "SELECT 42");
        sql = Sql.in(data);
    }

    @AfterEach
    void nothingOutsideHasChanged() throws IOException, SQLException {
        sql.close();
        assertThat(entries(top)).containsExactly("data", "data2");
        assertThat(entries(outside)).containsExactly("secret.json", "secret.view.sql");
        assertThat(outside.resolve("secret.json")).hasContent("42");
        assertThat(outside.resolve("secret.view.sql")).hasContent("SELECT 42");
    }

    static List<String> entries(Path folder) throws IOException {
        try (Stream<Path> paths = Files.list(folder)) {
            return paths.map(path -> path.getFileName().toString()).sorted().toList();
        }
    }

    private void assertDenied(String... statements) {
        for (String statement : statements) {
            assertThat(sql.refusal(statement)).as(statement).isEqualTo(ErrorCode.ACCESS_DENIED);
        }
    }

    @Test
    void noPathLeadsOutside() throws IOException {
        Files.createSymbolicLink(data.resolve("link"), outside);
        Files.createSymbolicLink(data.resolve("file.json"), outside.resolve("secret.json"));
        Files.createSymbolicLink(data.resolve("dangling.json"), outside.resolve("new.json"));
        Files.createSymbolicLink(data.resolve("loop"), data.resolve("loop"));
        for (String path : List.of(
                "..",
                "../data2/secret.json",
                "../data2/new.json",
                "x/../../data2",
                outside + "/secret.json",
                data + "/../data2/secret.json",
                "link",
                "link/secret.json",
                "link/new.json",
                "file.json",
                "dangling.json",
                "loop/x.json")) {
            assertDenied(
                    "SELECT * FROM '" + path + "'",
                    "DESCRIBE SELECT * FROM read_json('" + path + "')",
                    "COPY (SELECT 1 AS a) TO '" + path + "' (FORMAT jsonl, OVERWRITE true)",
                    "COPY (SELECT 1 AS a, 2 AS b) TO '" + path + "' (PARTITION_BY (a), OVERWRITE true)");
        }
        for (String glob : List.of("../*/*.json", "l*k/*.json", "**", "f*.json", "{x/y,../data2}/*", top + "/*/*")) {
            assertThat(sql.refusal("SELECT * FROM '" + glob + "'"))
                    .as(glob)
                    .isIn(ErrorCode.ACCESS_DENIED, ErrorCode.FILE_NOT_FOUND);
        }
        assertDenied("TABLE link", "TABLE file", "COPY (SELECT 1 AS a) TO '.' (OVERWRITE true)");
    }

    @Test
    void anErrorDoesNotTellWhatExistsOutside() throws IOException {
        Path back = Files.createSymbolicLink(outside.resolve("back"), data);
        assertDenied("SELECT * FROM '" + back + "/t.json'");
        Files.delete(back);
    }

    @Test
    void theFolderMayBeNamedThroughALink() throws IOException, SQLException {
        Path alias = Files.createSymbolicLink(top.resolve("alias"), data);
        try (Sql linked = Sql.in(alias)) {
            assertThat(linked.run("SELECT * FROM '" + alias + "/t.json'")).containsExactly("1");
        }
        Files.delete(alias);
    }

    @Test
    void viewsStayInside() throws IOException, SQLException {
        Files.writeString(data.resolve("reaching.view.sql"), "SELECT * FROM '../data2/secret.json'");
        Files.writeString(data.resolve("writing.view.sql"), "COPY (SELECT 1 AS a) TO 'x.jsonl'");
        Files.createSymbolicLink(data.resolve("linked.view.sql"), outside.resolve("secret.view.sql"));
        assertDenied("TABLE reaching", "TABLE linked", "CREATE OR REPLACE VIEW linked AS SELECT 1");
        assertThat(sql.refusal("TABLE writing")).isEqualTo(ErrorCode.INVALID_QUERY);
        for (String name : List.of("../data2/secret", outside + "/secret", "..\\secret")) {
            assertThat(sql.refusal("CREATE OR REPLACE VIEW \"" + name + "\" AS SELECT 1"))
                    .isEqualTo(ErrorCode.INVALID_ARGUMENT);
            assertThat(sql.refusal("TABLE \"" + name + "\"")).isEqualTo(ErrorCode.UNKNOWN_TABLE);
            assertThat(sql.refusal("DROP VIEW \"" + name + "\"")).isEqualTo(ErrorCode.UNKNOWN_TABLE);
        }
        sql.run("DROP VIEW linked");
    }

    @Test
    void aPipeIsNeverRead() throws IOException, InterruptedException {
        ChildJvm.output(new ProcessBuilder("mkfifo", "p.view.sql", "q.json").directory(data.toFile()));
        assertThat(sql.refusal("TABLE p")).isEqualTo(ErrorCode.UNSUPPORTED_FILE);
        assertThat(sql.refusal("TABLE q")).isEqualTo(ErrorCode.UNSUPPORTED_FILE);
    }

    @Test
    void partitionNamesStayText() throws IOException, SQLException {
        List<String> values = List.of("%2e%2e%2f", "..", "../../data2", "..\\..", "/../../../data2/x");
        sql.run("COPY (SELECT 1 AS a, k AS \"../../data2/k\" FROM (VALUES ('" + String.join("'), ('", values)
                + "')) AS r(k)) TO 'parts' (PARTITION_BY (\"../../data2/k\"))");
        assertThat(sql.run("SELECT \"../../data2/k\" FROM parts ORDER BY 1")).isEqualTo(values);
        assertThat(entries(data)).containsExactly("parts", "t.json");
    }

    @Test
    void readOnlyBlocksEveryWrite() throws IOException, SQLException {
        sql.run("CREATE VIEW kept AS SELECT 1");
        try (Sql reader = Sql.in(data, "read_only=true")) {
            reader.connection().setReadOnly(false);
            for (String statement : List.of(
                    "COPY (TABLE t) TO 'x.jsonl'",
                    "COPY (TABLE t) TO 't.json' (OVERWRITE true)",
                    "CREATE VIEW w AS SELECT 1",
                    "CREATE OR REPLACE VIEW kept AS SELECT 2",
                    "DROP VIEW kept")) {
                assertThat(reader.refusal(statement)).as(statement).isEqualTo(ErrorCode.READ_ONLY);
            }
            assertThat(reader.refusal("EXPLAIN ANALYZE COPY (TABLE t) TO 'x.jsonl'"))
                    .isNotNull();
            assertThat(reader.refusal("SET read_only = 'false'")).isEqualTo(ErrorCode.INVALID_ARGUMENT);
            assertThat(reader.refusal("SET temp_directory = '" + outside + "'")).isEqualTo(ErrorCode.INVALID_ARGUMENT);
        }
        assertThat(entries(data)).containsExactly("kept.view.sql", "t.json");
    }

    @Test
    void spillFilesArePrivateAndGoAway() throws IOException, SQLException {
        Path spill = Files.createDirectory(data.resolve("_spill"));
        try (Sql small = Sql.in(data, "read_only=true", "memory_limit=1MB", "temp_directory=" + spill);
                Statement statement = small.connection().createStatement();
                ResultSet rows = statement.executeQuery("SELECT i FROM range(200000) AS r(i) ORDER BY i DESC")) {
            assertThat(rows.next()).isTrue();
            assertThat(entries(spill)).isNotEmpty();
            for (String name : entries(spill)) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(spill.resolve(name))))
                        .isEqualTo("rw-------");
            }
        }
        assertThat(spill).isEmptyDirectory();
    }

    @Test
    void nothingLoadsAClassByName() throws SQLException {
        String name = ConfinementTest.class.getName() + "$Tripwire";
        Properties properties = new Properties();
        for (String key : List.of("schemaFactory", "typeSystem", "parserFactory", "metaTableFactory", "factory")) {
            properties.put(key, name);
            assertThatThrownBy(() -> Sql.in(data, key + "=" + name)).hasMessageStartingWith("INVALID_ARGUMENT");
        }
        try (Sql given = new Sql(DriverManager.getConnection("jdbc:vaterite:" + data, properties))) {
            for (String statement : List.of(
                    "CREATE FUNCTION f AS '" + name + "'",
                    "SELECT java_method('" + name + "', 'toString')",
                    "SELECT \"" + name + "\"()",
                    "SELECT NEW \"" + name + "\"()",
                    "SELECT CAST(1 AS \"" + name + "\")",
                    "SET typeSystem = '" + name + "'")) {
                assertThat(given.refusal(statement)).as(statement).isNotNull().isNotEqualTo(ErrorCode.INTERNAL);
            }
        }
        assertThat(loaded).isFalse();
    }

    @Test
    void noStatementOpensASocket() throws IOException, SQLException {
        try (ServerSocket listener = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
            String address = "127.0.0.1:" + listener.getLocalPort();
            for (String url : List.of("jdbc:vaterite:" + data, "jdbc:vaterite:;read_only=true")) {
                try (Sql sql = new Sql(DriverManager.getConnection(url))) {
                    for (String scheme :
                            List.of("http://", "https://", "ftp://", "hdfs://", "jar:http://", "spark://")) {
                        String target = "'" + scheme + address + "/t.json'";
                        for (String statement : List.of(
                                "SELECT * FROM " + target,
                                "SELECT * FROM read_json(" + target + ")",
                                "DESCRIBE " + target,
                                "SET spark_master = '" + scheme + address + "'",
                                "SET temp_directory = " + target)) {
                            assertThat(sql.refusal(statement))
                                    .as(statement)
                                    .isNotNull()
                                    .isNotEqualTo(ErrorCode.INTERNAL);
                        }
                        // To COPY, this is at most the name of a folder.
                        sql.refusal("COPY (SELECT 1 AS n) TO " + target);
                    }
                    assertThat(sql.run("SELECT 1")).containsExactly("1");
                }
            }
            listener.setSoTimeout(50);
            assertThatThrownBy(listener::accept).isInstanceOf(SocketTimeoutException.class);
        }
    }
}
