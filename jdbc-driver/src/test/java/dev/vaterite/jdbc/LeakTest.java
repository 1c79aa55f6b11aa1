package dev.vaterite.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class LeakTest extends Connected {
    private static final String SPILLING = "SELECT i FROM range(400000) t(i) ORDER BY i DESC";

    @BeforeEach
    void writeManyRows() throws SQLException {
        statement.execute("COPY (SELECT i FROM range(400000) t(i)) TO 'many.parquet' (ROW_GROUP_SIZE 50000)");
        connection.close();
        connection = open(";memory_limit=1MB;temp_directory=" + folder);
    }

    @Test
    void closingLeavesNoThreadOrFile() throws Exception {
        onFirst(connection.createStatement().executeQuery("SELECT * FROM many"));
        onFirst(connection.createStatement().executeQuery(SPILLING));
        connection.close();
        assertThat(heldFiles()).isEmpty();
        assertThat(folder.toFile().list()).containsOnly("events.jsonl", "many.parquet");
        eventually(() -> workers() == 0);
    }

    @Test
    void aDroppedResultIsFreedWhileItsConnectionLives() throws Exception {
        ResultSet rows = onFirst(connection.createStatement().executeQuery(SPILLING));
        QueryContext query = rows.getStatement().unwrap(QueryContext.class);
        AtomicBoolean freed = new AtomicBoolean();
        query.onClose(() -> freed.set(true));
        assertThat(query.counted(Counter.BYTES_SPILLED)).isPositive();
        Reference.reachabilityFence(rows);
        rows = null;
        eventually(() -> freed.get() && heldFiles().isEmpty() && folder.toFile().list().length == 2);
        assertThat(connection.isValid(0)).isTrue();
    }

    @Test
    void aDroppedConnectionIsFreed() throws Exception {
        connection.close();
        onFirst(open("").createStatement().executeQuery("SELECT * FROM many"));
        eventually(() -> workers() == 0 && heldFiles().isEmpty());
    }

    @Test
    void aResultKeepsItsConnectionAlive() throws Exception {
        ResultSet rows = open("").createStatement().executeQuery("SELECT * FROM many");
        System.gc();
        Thread.sleep(50);
        try (Connection kept = rows.getStatement().getConnection()) {
            assertThat(kept.isClosed()).isFalse();
            assertThat(lines(rows)).hasSize(400_000);
        }
    }

    private static long workers() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("vaterite"))
                .count();
    }

    /** The files in the folder that this process has open, where the system tells. */
    private List<Path> heldFiles() throws IOException {
        File[] handles = new File("/proc/self/fd").listFiles();
        assumeTrue(handles != null);
        List<Path> held = new ArrayList<>();
        for (File handle : handles) {
            try {
                held.add(Files.readSymbolicLink(handle.toPath()));
            } catch (IOException ignored) {
                // It was closed meanwhile.
            }
        }
        Path root = folder.toRealPath();
        return held.stream().filter(path -> path.startsWith(root)).toList();
    }

    private static void eventually(Callable<Boolean> condition) throws Exception {
        for (int attempt = 0; attempt < 100 && !condition.call(); attempt++) {
            System.gc();
            Thread.sleep(50);
        }
        assertThat(condition.call()).isTrue();
    }
}
