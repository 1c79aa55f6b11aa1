package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.variant.ErrorCode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** One connection's part in the load: queries with known answers, some of which it stops or abandons. */
record Load(
        Path folder,
        long rows,
        long deadline,
        Random random,
        ScheduledExecutorService timer,
        Map<String, AtomicLong> tally)
        implements Callable<Void> {
    static final List<String> TABLES = List.of("shredded", "plain", "lines", "packed");
    static final String DOCUMENTS = """
            SELECT variant_object('id', i, 'kind', 'k' || i % 10, 'text', repeat(md5(i::varchar), 8),
                                  'tags', variant_array(i, 1)) AS v\s""";

    private static final String ENDLESS =
            "SELECT count(DISTINCT a.v:id::bigint * 1000000000 + i) FROM %s AS a, range(1000000000) AS r(i)";

    private record Question(String sql, long answer) {}

    private List<Question> questions(String table) {
        long sum = rows * (rows - 1) / 2;
        return List.of(
                new Question("SELECT sum(v:id::bigint) FROM " + table, sum),
                new Question("SELECT count(*) FROM " + table + " WHERE v:kind = 'k3'", rows / 10),
                new Question("SELECT count(DISTINCT v:text) FROM " + table, rows),
                new Question(
                        "SELECT sum(e.value) FROM " + table + ", LATERAL variant_explode(v:tags) AS e", sum + rows),
                new Question("SELECT count(b.v) FROM " + table + " AS a JOIN plain AS b ON a.v:text = b.v:text", rows),
                new Question(
                        "SELECT v:id FROM (SELECT v FROM " + table + " ORDER BY v:id DESC OFFSET " + (rows - 8)
                                + ") LIMIT 1",
                        7),
                new Question(
                        "SELECT max(n) FROM (SELECT rank() OVER (PARTITION BY v:kind ORDER BY v) AS n FROM " + table
                                + ")",
                        rows / 10));
    }

    @Override
    public Void call() throws Exception {
        try (Sql sql = Sql.in(folder, "threads=4", "temp_directory=" + folder.resolve("_spill"));
                Statement idle = sql.connection().createStatement()) {
            do {
                String table = TABLES.get(random.nextInt(TABLES.size()));
                tally.computeIfAbsent(act(sql, idle, table), unused -> new AtomicLong())
                        .incrementAndGet();
            } while (System.nanoTime() < deadline);
        }
        return null;
    }

    private String act(Sql sql, Statement idle, String table) throws Exception {
        switch (random.nextInt(12)) {
            case 0 -> {
                assertThat(idle.executeQuery("SELECT v FROM " + table).next()).isTrue();
                return "left open";
            }
            case 1 -> {
                assertThat(sql.connection()
                                .createStatement()
                                .executeQuery("SELECT v FROM " + table + " ORDER BY v:text")
                                .next())
                        .isTrue();
                return "dropped unclosed";
            }
            case 2, 3, 4 -> {
                return stop(sql, ENDLESS.formatted(table));
            }
            case 5 -> {
                try (Statement copy = sql.connection().createStatement()) {
                    assertThat(copy.executeLargeUpdate("COPY (TABLE " + table + ") TO 'out.parquet' (OVERWRITE true)"))
                            .isEqualTo(rows);
                }
                return "copied";
            }
            default -> {
                List<Question> questions = questions(table);
                Question question = questions.get(random.nextInt(questions.size()));
                assertThat(sql.run(question.sql())).as(question.sql()).containsExactly("" + question.answer());
                return "answered";
            }
        }
    }

    private String stop(Sql sql, String endless) throws Exception {
        String way = List.of("cancelled", "interrupted", "timed out").get(random.nextInt(3));
        Thread self = Thread.currentThread();
        boolean[] running = {true};
        try (Statement statement = sql.connection().createStatement()) {
            statement.setQueryTimeout(way.equals("timed out") ? 1 : 0);
            // A cancel that comes before the statement has started does nothing, so it is repeated.
            Future<?> stopper = timer.scheduleWithFixedDelay(
                    () -> {
                        synchronized (running) {
                            if (running[0] && way.equals("interrupted")) {
                                self.interrupt();
                            } else if (running[0] && way.equals("cancelled")) {
                                cancel(statement);
                            }
                        }
                    },
                    random.nextInt(1000),
                    100,
                    TimeUnit.MILLISECONDS);
            try {
                throw new AssertionError("an endless query gave " + Sql.run(statement, endless));
            } catch (SQLException e) {
                assertThat(Sql.code(e))
                        .as(e.getMessage())
                        .isEqualTo(way.equals("timed out") ? ErrorCode.TIMEOUT : ErrorCode.CANCELLED);
            } finally {
                synchronized (running) {
                    running[0] = false;
                }
                stopper.cancel(false);
                Thread.interrupted();
            }
        }
        return way;
    }

    private static void cancel(Statement statement) {
        try {
            statement.cancel();
        } catch (SQLException e) {
            throw new AssertionError(e);
        }
    }
}
