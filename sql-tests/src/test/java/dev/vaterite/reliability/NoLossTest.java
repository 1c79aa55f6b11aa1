package dev.vaterite.reliability;

import static dev.vaterite.reliability.ConfinementTest.entries;
import static dev.vaterite.reliability.Overwriter.ROWS;
import static dev.vaterite.reliability.Overwriter.TABLES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.variant.ErrorCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Whatever stops a writer, each table is afterwards one version, whole. */
class NoLossTest {
    @TempDir
    Path folder;

    private Sql sql;

    @BeforeEach
    void writeTheFirstVersion() throws SQLException {
        sql = Sql.in(folder);
        for (String table : TABLES) {
            sql.run(Overwriter.statement(table, 0, ROWS));
        }
    }

    @AfterEach
    void close() throws SQLException {
        sql.close();
    }

    private int version(String table) throws SQLException {
        List<String> versions = sql.run("SELECT version, count(DISTINCT text), count(*) FROM " + table + " GROUP BY 1");
        assertThat(versions).singleElement().asString().endsWith("|" + ROWS + "|" + ROWS);
        return Integer.parseInt(versions.get(0).split("\\|")[0]);
    }

    private void assertUntouched() throws IOException, SQLException {
        for (String table : TABLES) {
            assertThat(version(table)).isZero();
        }
        assertThat(entries(folder)).containsExactly("one.parquet", "parts", "saved.view.sql");
    }

    private ProcessBuilder overwriter(int first, int last, int rows) {
        return ChildJvm.of("256m", Overwriter.class.getName(), folder, first, last, rows);
    }

    @Test
    void aKilledWriterLosesNothing() throws Exception {
        kill(1);
    }

    @Test
    @Tag("long")
    void manyKilledWritersLoseNothing() throws Exception {
        kill(40);
    }

    private void kill(int times) throws Exception {
        Random random = new Random(times);
        for (int round = 1; round <= times; round++) {
            Process child = overwriter(1000 * round, 1000 * round + 999, ROWS).start();
            List<String> done = new ArrayList<>();
            try (BufferedReader lines = child.inputReader()) {
                long pause = 0;
                for (int i = 6 + random.nextInt(3); i > 0; i--) {
                    pause = done.size() == 3 ? -System.nanoTime() : pause;
                    done.add(lines.readLine());
                }
                // Somewhere within about the next three statements.
                LockSupport.parkNanos(random.nextLong(pause + System.nanoTime()));
                child.toHandle().destroyForcibly();
                lines.lines().forEach(done::add);
            } finally {
                child.destroyForcibly().waitFor();
            }
            assertThat(done).allMatch(line -> line.endsWith(" written"));
            if (!Files.exists(folder.resolve("parts"))) {
                assertThatThrownBy(() -> version("parts")).hasMessageContaining(".parts.replaced");
                assertThat(sql.refusal("COPY (SELECT 1 AS a) TO 'parts'")).isEqualTo(ErrorCode.ALREADY_EXISTS);
            }
            for (String line : done.subList(done.size() - TABLES.size(), done.size())) {
                int reported = Integer.parseInt(line.split(" ")[1]);
                assertThat(version(line.split(" ")[0])).isBetween(reported, reported + 1);
            }
            assertThat(sql.run("SHOW TABLES")).containsExactly("one|table", "parts|table", "saved|view");
            assertThat(sql.run("SELECT count(*) FROM '**'")).containsExactly("" + 2 * ROWS);
        }
    }

    /** Past the limit on a file's size, a write fails as it does on a full disk. */
    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aWriteWithoutRoomLosesNothing() throws Exception {
        ProcessBuilder limited = overwriter(1, 1, 10 * ROWS);
        limited.command().addAll(0, List.of("sh", "-c", "ulimit -f 20 && exec \"$@\"", "sh"));
        assertThat(ChildJvm.output(limited).lines())
                .containsExactly("one 1 IO_ERROR", "parts 1 IO_ERROR", "saved 1 IO_ERROR");
        assertUntouched();
    }

    @Test
    void aCancelledOrInterruptedWriterLosesNothing() throws Exception {
        for (boolean interrupt : List.of(false, true)) {
            try (Statement statement = sql.connection().createStatement()) {
                FutureTask<Boolean> copy =
                        new FutureTask<>(() -> statement.execute(Overwriter.statement("one", 1, Integer.MAX_VALUE)));
                Thread writer = new Thread(copy);
                writer.start();
                while (entries(folder).size() == TABLES.size() && !copy.isDone()) {
                    Thread.sleep(1);
                }
                if (interrupt) {
                    writer.interrupt();
                } else {
                    statement.cancel();
                }
                assertThatThrownBy(copy::get).hasMessageContaining("CANCELLED");
            }
            assertUntouched();
        }
    }

    @Test
    void racingProcessesAndThreadsAllSucceed() throws Exception {
        race(1, 4);
    }

    @Test
    @Tag("long")
    void aLongRaceLosesNothing() throws Exception {
        race(2, 200);
    }

    private void race(int processes, int versions) throws Exception {
        List<Future<?>> writers = new ArrayList<>();
        for (int i = 1; i <= processes; i++) {
            ProcessBuilder child = overwriter(1000 * i, 1000 * i + versions, ROWS);
            writers.add(inThread(
                    () -> assertThat(ChildJvm.output(child).lines()).allMatch(line -> line.endsWith(" written"))));
        }
        List<Future<?>> children = List.copyOf(writers);
        for (int i = 0; i < 2; i++) {
            writers.add(inThread(() -> {
                for (int version = 1; !children.stream().allMatch(Future::isDone); version++) {
                    sql.run(Overwriter.statement(TABLES.get(version % 2), version, ROWS));
                    Thread.sleep(20);
                }
                return null;
            }));
        }
        for (int read = 0; !writers.stream().allMatch(Future::isDone); read++) {
            try {
                version(TABLES.get(read % TABLES.size()));
            } catch (SQLException e) {
                assertThat(e.getMessage()).containsPattern("changed while|being replaced|does not exist");
            }
            Thread.sleep(10);
        }
        for (Future<?> writer : writers) {
            writer.get();
        }
        for (String table : TABLES) {
            assertThat(version(table)).isPositive();
        }
        assertThat(entries(folder)).containsExactly("one.parquet", "parts", "saved.view.sql");
    }

    static <T> Future<T> inThread(Callable<T> work) {
        FutureTask<T> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }

    @Test
    void aTableCanReplaceItself() throws SQLException {
        sql.run("COPY (SELECT version + 1 AS version, text FROM one) TO 'one.parquet' (OVERWRITE true)");
        sql.run(
                "COPY (SELECT version + 1 AS version, part, text FROM parts) TO 'parts' (PARTITION_BY (part), OVERWRITE true)");
        assertThat(List.of(version("one"), version("parts"))).containsOnly(1);
    }

    @Test
    void aFolderBetweenItsRenamesComesBack() throws IOException, SQLException {
        Files.move(folder.resolve("parts"), folder.resolve(".parts.replaced"));
        Files.createFile(folder.resolve(".vaterite-lock.tmp"));
        assertThatThrownBy(() -> version("parts")).hasMessageContaining(".parts.replaced");
        assertThat(sql.refusal("COPY (SELECT 1 AS a) TO 'parts'")).isEqualTo(ErrorCode.ALREADY_EXISTS);
        assertUntouched();
    }
}
