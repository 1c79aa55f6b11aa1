package dev.vaterite.benchmark;

import dev.vaterite.Rows;
import dev.vaterite.Vaterite;
import dev.vaterite.differential.Engines;
import dev.vaterite.interop.LocalSpark;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;

/** Times statements in one engine, in a JVM of its own, fetching every value as text. */
final class Stopwatch {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final int MOST_RUNS = 40;
    private static final MathContext DIGITS = new MathContext(14);
    private static final Pattern NUMBER = Pattern.compile("-?\\d+\\.\\d+(E-?\\d+)?|-?\\d+");
    private static final Pattern ORDERED = Pattern.compile("ORDER BY [^)]*$");

    private interface Engine {
        void run(String sql, Consumer<String[]> rows) throws SQLException;
    }

    private Stopwatch() {}

    /**
     * Runs the statements, and repeats each for about {@code millis} more. They are left in {@code NAME.tsv}, and what
     * the engine printed in {@code NAME.log}.
     */
    static Map<String, Timing> fork(
            Contender contender, Map<String, String> statements, int millis, Path folder, String name)
            throws IOException, InterruptedException {
        Path input = folder.resolve(name + ".tsv");
        Path output = folder.resolve(name + ".times");
        Path log = folder.resolve(name + ".log");
        Files.write(
                input,
                statements.entrySet().stream()
                        .map(entry -> entry.getKey() + "\t" + entry.getValue())
                        .toList());
        List<String> command = new ArrayList<>(List.of(JAVA, "-Xmx4g"));
        if (contender == Contender.SPARK) {
            Stream.of("sun.nio.ch", "java.nio", "java.lang", "sun.util.calendar")
                    .forEach(opened -> command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED"));
            command.add("-Dspark.master=local[*]");
            command.add("-Dspark.sql.shuffle.partitions=" + Runtime.getRuntime().availableProcessors());
        }
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Stopwatch.class.getName(),
                contender.name(),
                input.toString(),
                output.toString(),
                String.valueOf(millis)));
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        process.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
        if (process.start().waitFor() != 0) {
            throw new IOException(contender.label() + " failed; see " + log);
        }
        Iterator<String> lines = Files.readAllLines(output).iterator();
        Map<String, Timing> timings = new HashMap<>();
        statements.keySet().forEach(key -> timings.put(key, Timing.parse(lines.next())));
        return timings;
    }

    public static void main(String[] arguments) throws IOException, SQLException {
        Engine engine = switch (Contender.valueOf(arguments[0])) {
            case VATERITE -> jdbc(Engines.vaterite(Path.of("")));
            case API -> api(Vaterite.open(Path.of("")));
            case TYPED, DUCKDB -> jdbc(Engines.duckDb());
            case SPARK -> Stopwatch::spark;
        };
        engine.run("SELECT 1", row -> {});
        int millis = Integer.parseInt(arguments[3]);
        List<String> lines = new ArrayList<>();
        for (String line : Files.readAllLines(Path.of(arguments[1]))) {
            String sql = line.substring(line.indexOf('\t') + 1);
            try {
                lines.add(time(engine, sql, millis).line());
            } catch (SQLException e) {
                if (millis == 0) {
                    throw e;
                }
                lines.add(new Timing(Double.NaN, Double.NaN, e.getMessage()).line());
            }
        }
        Files.write(Path.of(arguments[2]), lines);
    }

    /** The warm time is the median of the later half of the runs. */
    private static Timing time(Engine engine, String sql, int millis) throws SQLException {
        List<String[]> rows = new ArrayList<>();
        List<Double> times = new ArrayList<>(List.of(millis(engine, inRun(sql, 0), rows::add)));
        String answer = digest(rows, ORDERED.matcher(sql).find());
        rows.clear();
        for (double spent = 0; spent < millis && times.size() < MOST_RUNS; spent += times.get(times.size() - 1)) {
            times.add(millis(engine, inRun(sql, times.size()), row -> {}));
        }
        List<Double> later = times.stream().skip(times.size() / 2).sorted().toList();
        return new Timing(times.get(0), later.get((later.size() - 1) / 2), answer);
    }

    /** With {@code $run} in it, a statement's text is new each time, so that no plan can be reused. */
    static String inRun(String sql, int run) {
        return sql.replace("$run", String.valueOf(run));
    }

    private static double millis(Engine engine, String sql, Consumer<String[]> rows) throws SQLException {
        long start = System.nanoTime();
        engine.run(sql, rows);
        return (System.nanoTime() - start) / 1e6;
    }

    private static String digest(List<String[]> rows, boolean ordered) {
        long digest = 0;
        for (String[] row : rows) {
            int hash = Arrays.stream(row).map(Stopwatch::canonical).toList().hashCode();
            digest = digest * (ordered ? 31 : 1) + new SplittableRandom(hash).nextLong();
        }
        return rows.size() + " rows, " + Long.toHexString(digest);
    }

    /** Engines differ in trailing zeros, in the order of keys, and in whether a missing key is printed as null. */
    private static String canonical(String value) {
        if (value != null && value.startsWith("{\"")) {
            return Variant.parseJson(value).stripNulls(false).toJson();
        }
        return value != null && NUMBER.matcher(value).matches()
                ? new BigDecimal(value, DIGITS).stripTrailingZeros().toString()
                : value;
    }

    private static Engine jdbc(Connection connection) {
        return (sql, rows) -> {
            try (Statement statement = connection.createStatement()) {
                if (!statement.execute(sql)) {
                    rows.accept(new String[] {String.valueOf(statement.getUpdateCount())});
                    return;
                }
                ResultSet result = statement.getResultSet();
                int width = result.getMetaData().getColumnCount();
                while (result.next()) {
                    String[] row = new String[width];
                    for (int column = 0; column < width; column++) {
                        row[column] = result.getString(column + 1);
                    }
                    rows.accept(row);
                }
            }
        };
    }

    private static Engine api(Vaterite session) {
        return (sql, rows) -> {
            try (Rows result = session.query(sql)) {
                int width = result.columns().size();
                while (result.next()) {
                    String[] row = new String[width];
                    for (int column = 0; column < width; column++) {
                        row[column] = result.getString(column);
                    }
                    rows.accept(row);
                }
            }
        };
    }

    /** Spark has no embedded JDBC driver. */
    private static void spark(String sql, Consumer<String[]> rows) throws SQLException {
        try {
            for (Row result : LocalSpark.SESSION.sql(sql).collectAsList()) {
                String[] row = new String[result.size()];
                Arrays.setAll(row, column -> Objects.toString(result.get(column), null));
                rows.accept(row);
            }
        } catch (Exception e) {
            // Scala throws checked exceptions without declaring them.
            throw new SQLException(e);
        }
    }
}
