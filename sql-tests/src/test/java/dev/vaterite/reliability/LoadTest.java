package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** 32 connections share a heap of 512 MB, and leave nothing behind. */
@DisabledOnOs(OS.WINDOWS)
public class LoadTest {
    private static final int CONNECTIONS = 32;

    @TempDir
    Path folder;

    @Test
    void briefly() throws Exception {
        ChildJvm.output(ChildJvm.of("512m", LoadTest.class.getName(), folder, 1, 5000));
    }

    @Test
    @Tag("long")
    void forTenMinutes() throws Exception {
        System.out.println(ChildJvm.output(ChildJvm.forLongRun(
                "512m", LoadTest.class.getName(), folder, Integer.getInteger("load.seconds", 600), 20_000)));
    }

    /** What the process holds, other than heap. */
    private record Held(long threads, long handles, long directBytes) {
        static Held now() {
            System.gc();
            return new Held(
                    Thread.getAllStackTraces().keySet().stream()
                            .filter(thread -> thread.getName().startsWith("vaterite"))
                            .count(),
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount(),
                    ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                            .mapToLong(BufferPoolMXBean::getMemoryUsed)
                            .sum());
        }

        /** The JDK keeps one buffer for each living thread that has read a file. */
        boolean isBackTo(Held before) {
            return threads == 0 && handles <= before.handles && directBytes <= before.directBytes + (256 << 10);
        }
    }

    /** Takes a folder, the seconds to run and the rows in each table. */
    public static void main(String[] arguments) {
        try {
            run(Path.of(arguments[0]), Integer.parseInt(arguments[1]), Integer.parseInt(arguments[2]));
        } catch (Exception | AssertionError e) {
            e.printStackTrace();
            System.exit(1);
        }
    }

    private static void run(Path folder, int seconds, int rows) throws Exception {
        Path spill = Files.createDirectories(folder.resolve("_spill"));
        try (Sql sql = Sql.in(folder)) {
            for (String target : List.of(
                    "'shredded.parquet'", "'plain.parquet' (SHREDDING none)", "'lines.jsonl'", "'packed.jsonl.zst'")) {
                sql.run("COPY (" + Load.DOCUMENTS + "FROM range(" + rows + ") AS r(i)) TO " + target);
            }
        }
        Held before = Held.now();
        Map<String, AtomicLong> tally = new ConcurrentSkipListMap<>();
        ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        List<Future<?>> users = new ArrayList<>();
        for (int i = 0; i < CONNECTIONS; i++) {
            users.add(NoLossTest.inThread(new Load(folder, rows, deadline, new Random(i * 7919L), timer, tally)));
        }
        List<Long> waits = shortQueries(folder, users);
        timer.shutdown();
        System.out.println(
                tally.values().stream().mapToLong(AtomicLong::get).sum() + " actions in " + seconds + " s, with "
                        + ProcessHandle.current()
                                .info()
                                .totalCpuDuration()
                                .orElseThrow()
                                .toSeconds() + " s of processor time");
        ManagementFactory.getGarbageCollectorMXBeans()
                .forEach(collector -> System.out.println(collector.getName() + ": " + collector.getCollectionCount()
                        + " collections, " + collector.getCollectionTime() + " ms"));
        for (int tries = 0; tries < 200 && !Held.now().isBackTo(before); tries++) {
            Thread.sleep(50);
        }
        Held after = Held.now();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() >> 20;
        System.out.println(tally + "\n" + waits.size() + " short queries: median " + waits.get(waits.size() / 2)
                + " ms, 99th percentile " + waits.get(waits.size() * 99 / 100) + " ms, slowest "
                + waits.get(waits.size() - 1) + " ms\n" + before + " became " + after + ", with "
                + heap + " MB of heap");
        assertThat(after.isBackTo(before)).isTrue();
        assertThat(heap).isLessThan(64);
        assertThat(waits.get(waits.size() / 2)).isLessThan(5000);
        assertThat(spill).isEmptyDirectory();
        assertThat(ConfinementTest.entries(folder)).noneMatch(name -> name.startsWith("."));
    }

    /** Runs short queries until the users are done, and gives their milliseconds in rising order. */
    private static List<Long> shortQueries(Path folder, List<Future<?>> users) throws Exception {
        List<Long> waits = new ArrayList<>();
        try (Sql sql = Sql.in(folder)) {
            while (!users.isEmpty()) {
                long start = System.nanoTime();
                assertThat(sql.run("SELECT v:kind::varchar FROM shredded WHERE v:id = 13"))
                        .containsExactly("k3");
                waits.add(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
                for (Future<?> user : List.copyOf(users)) {
                    if (user.isDone()) {
                        user.get();
                        users.remove(user);
                    }
                }
                Thread.sleep(100);
            }
        }
        Collections.sort(waits);
        return waits;
    }
}
