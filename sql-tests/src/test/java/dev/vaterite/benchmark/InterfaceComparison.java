package dev.vaterite.benchmark;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.duckdb.DuckDBDriver;

/** Times a few kinds of statement through JDBC, the Java API and the command line, on a small input and a large one. */
public final class InterfaceComparison {
    private static final int MILLIS_PER_QUERY = 1500;
    private static final int COLD_STARTS = 3;
    private static final double SMALL_SHARE = 0.002;
    private static final List<Contender> CONTENDERS = List.of(Contender.VATERITE, Contender.API, Contender.TYPED);

    private static final List<Query> QUERIES = List.of(
            query("group", "SELECT t.v:status::varchar, sum(t.v:uptime::bigint) FROM $telemetry t GROUP BY 1"),
            query("new-text", "SELECT count(*) FROM $telemetry t WHERE t.v:uptime::bigint > 1000 + $run"),
            query("rows", "SELECT t.v:id::bigint, t.v:trace::varchar, t.v:status::varchar FROM $telemetry t"),
            query(
                    "flat",
                    "SELECT \"site.region\", sum(uptime) FROM flat.\"telemetry-by-vaterite\" GROUP BY 1",
                    "SELECT site.region, sum(uptime) FROM $telemetry GROUP BY 1"),
            query("summarize", "SUMMARIZE SELECT * FROM $telemetry"));

    private InterfaceComparison() {}

    private static Query query(String title, String... texts) {
        return new Query("interfaces", title, Storage.BY_VATERITE, texts[0], texts[texts.length - 1], CONTENDERS);
    }

    /** The arguments are a regular expression for the statements' names, the large scale, and a folder for the data. */
    public static void main(String[] arguments) throws IOException, InterruptedException, URISyntaxException {
        List<Query> chosen = Query.matching(QUERIES, arguments[0]);
        System.out.println("""
                | Reports | Statement | Typed DuckDB | JDBC | Java API | Speed-ups | DuckDB, new JVM | Command line | Speed-up |
                |--:|---|--:|--:|--:|--:|--:|--:|--:|""");
        double large = Double.parseDouble(arguments[1]);
        for (double scale : new double[] {SMALL_SHARE * large, large}) {
            Path folder = Files.createDirectories(
                    Path.of(arguments[2], "interfaces-" + scale).toAbsolutePath());
            Results results = EngineComparison.run(chosen, scale, folder, MILLIS_PER_QUERY);
            for (Query query : chosen) {
                System.out.println(row(query, results, new Fleet(scale).reports(), folder));
            }
        }
    }

    private static String row(Query query, Results results, int reports, Path folder)
            throws IOException, InterruptedException, URISyntaxException {
        // The engines' summaries say different things.
        Contender judge = query.title().equals("summarize") ? Contender.VATERITE : Contender.TYPED;
        double[] warm = new double[CONTENDERS.size()];
        for (int i = 0; i < warm.length; i++) {
            Timing timing = results.of(CONTENDERS.get(i), query);
            boolean judged = CONTENDERS.get(i) != Contender.TYPED;
            if (Double.isNaN(timing.warm())
                    || judged
                            && !timing.answer().equals(results.of(judge, query).answer())) {
                throw new IllegalStateException(query.name() + ": " + CONTENDERS.get(i) + " gave " + timing.answer());
            }
            warm[i] = timing.warm();
        }
        String classPath = location(DuckDBDriver.class) + File.pathSeparator + location(DuckDbPrinter.class);
        double theirs = coldMillis(
                folder, query, Contender.TYPED, Stopwatch.JAVA, "-cp", classPath, DuckDbPrinter.class.getName());
        String launcher =
                Path.of(System.getProperty("project.directory"), "vaterite").toString();
        double ours = coldMillis(folder, query, Contender.VATERITE, launcher, "--format", "csv");
        return String.format(
                Locale.ROOT,
                "| %,d | %s | %.1f | %.1f | %.1f | %.2fx, %.2fx | %.0f | %.0f | %.2fx |",
                reports,
                query.title(),
                warm[2],
                warm[0],
                warm[1],
                warm[2] / warm[0],
                warm[2] / warm[1],
                theirs,
                ours,
                theirs / ours);
    }

    private static Path location(Class<?> type) throws URISyntaxException {
        return Path.of(type.getProtectionDomain().getCodeSource().getLocation().toURI());
    }

    /** The median time of a whole process. The launcher's first start may have to build the jar. */
    private static double coldMillis(Path folder, Query query, Contender contender, String... program)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(program));
        command.add(Stopwatch.inRun(query.text(contender, folder), 0));
        ProcessBuilder process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT);
        double[] millis = new double[COLD_STARTS];
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            if (process.start().waitFor() != 0) {
                throw new IOException(String.join(" ", command) + " failed");
            }
            millis[i] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[millis.length / 2];
    }
}
