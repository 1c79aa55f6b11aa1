package dev.vaterite.benchmark;

import dev.vaterite.tpch.TpchFiles;
import dev.vaterite.tpch.TpchQueries;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Times TPC-H on typed columns and on documents, against DuckDB on the typed columns. {@code TpchTest} checks the answers. */
public final class TpchComparison {
    private static final int MILLIS_PER_QUERY = 800;

    private final Map<String, Timing> bar;
    private final List<Map<String, Timing>> ours;

    private TpchComparison(Map<String, String> queries, TpchFiles files) throws IOException, InterruptedException {
        Map<String, String> withViews = new LinkedHashMap<>(files.duckDbViews());
        withViews.putAll(queries);
        bar = time(Contender.TYPED, withViews, files.folder());
        ours = List.of(
                time(Contender.VATERITE, queries, files.typed()), time(Contender.VATERITE, queries, files.variant()));
    }

    /** The arguments are a regular expression for names such as {@code q07}, the scale, and a folder for data and results. */
    public static void main(String[] arguments) throws IOException, InterruptedException, SQLException {
        Pattern chosen = Pattern.compile(arguments[0]);
        Map<String, String> queries = new LinkedHashMap<>();
        for (int number = 1; number <= TpchQueries.COUNT; number++) {
            String name = String.format(Locale.ROOT, "q%02d", number);
            if (chosen.matcher(name).find()) {
                queries.put(
                        name,
                        TpchQueries.text(number)
                                .replaceAll("--.*|;", "")
                                .strip()
                                .replaceAll("\\s+", " "));
            }
        }
        if (queries.isEmpty()) {
            throw new IllegalArgumentException("no query's name matches " + chosen);
        }
        Path folder = Path.of(arguments[2], "tpch-" + arguments[1]).toAbsolutePath();
        if (!Files.exists(folder)) {
            Path unfinished = Files.createTempDirectory(Files.createDirectories(folder.getParent()), "unfinished");
            new TpchFiles(unfinished).write(Double.parseDouble(arguments[1]));
            Files.move(unfinished, folder);
        }
        String table = new TpchComparison(queries, new TpchFiles(folder)).markdown(queries.keySet());
        Files.writeString(folder.resolve("results.md"), table);
        System.out.println(table + "\nresults.md is in " + folder);
    }

    private static Map<String, Timing> time(Contender contender, Map<String, String> statements, Path folder)
            throws IOException, InterruptedException {
        return Stopwatch.fork(contender, statements, MILLIS_PER_QUERY, folder, "_" + contender.label());
    }

    private String markdown(Set<String> names) {
        StringBuilder text = new StringBuilder("""
                Warm times are in milliseconds, and first runs are in brackets.

                | Query | DuckDB, typed | Vaterite, typed | Speed-up | Vaterite, VARIANT | Speed-up |
                |---|--:|--:|--:|--:|--:|
                """);
        for (String name : names) {
            text.append("| ").append(name).append(" | ").append(times(bar.get(name)));
            ours.forEach(layout -> text.append(
                    String.format(Locale.ROOT, " | %s | %.2fx", times(layout.get(name)), speedUp(layout, name))));
            text.append(" |\n");
        }
        text.append("| Geometric mean |");
        for (Map<String, Timing> layout : ours) {
            double logarithms = names.stream()
                    .mapToDouble(name -> Math.log(speedUp(layout, name)))
                    .sum();
            text.append(String.format(Locale.ROOT, " | | %.2fx", Math.exp(logarithms / names.size())));
        }
        return text.append(" |\n").toString();
    }

    private static String times(Timing timing) {
        return String.format(Locale.ROOT, "%.0f (%.0f)", timing.warm(), timing.first());
    }

    /** The engines' averages have different numbers of digits, so only the counts of rows are compared. */
    private double speedUp(Map<String, Timing> layout, String name) {
        Timing timing = layout.get(name);
        Timing expected = bar.get(name);
        if (Double.isNaN(timing.warm())
                || !timing.answer().startsWith(expected.answer().replaceFirst(",.*", ","))) {
            throw new IllegalStateException(
                    name + ": Vaterite gave " + timing.answer() + "; DuckDB gave " + expected.answer());
        }
        return expected.warm() / timing.warm();
    }
}
