package dev.vaterite.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Times the workload in each engine, checks the answers against DuckDB's on typed columns, and writes tables and a chart. */
public final class EngineComparison {
    private static final int MILLIS_PER_QUERY = 1000;

    private final double scale;
    private final Path folder;

    private EngineComparison(double scale, Path folder) {
        this.scale = scale;
        this.folder = folder;
    }

    /** The arguments are a regular expression for a part of the queries' names, the scale, and a folder for data and results. */
    public static void main(String[] arguments) throws IOException, InterruptedException {
        List<Query> queries = Query.matching(Query.all(), arguments[0]);
        Path folder = Files.createDirectories(
                Path.of(arguments[2], "scale-" + arguments[1]).toAbsolutePath());
        Results results = run(queries, Double.parseDouble(arguments[1]), folder, MILLIS_PER_QUERY);
        Files.writeString(folder.resolve("results.md"), results.markdown());
        Files.writeString(folder.resolve("speed.svg"), Chart.svg(results.means()));
        System.out.println(results.markdown() + "\nresults.md and speed.svg are in " + folder);
        if (!results.disagreements().isEmpty()) {
            throw new IllegalStateException(String.join("\n", results.disagreements()));
        }
    }

    static Results run(List<Query> queries, double scale, Path folder, int millis)
            throws IOException, InterruptedException {
        new EngineComparison(scale, folder).prepare(queries);
        Map<Contender, Map<String, Timing>> timings = new EnumMap<>(Contender.class);
        for (Contender contender : Contender.values()) {
            Map<String, String> statements = new LinkedHashMap<>();
            queries.stream()
                    .filter(query -> query.contenders().contains(contender))
                    .forEach(query -> statements.put(query.name(), query.text(contender, folder)));
            if (!statements.isEmpty()) {
                timings.put(contender, Stopwatch.fork(contender, statements, millis, folder, contender.label()));
            }
        }
        return new Results(queries, timings);
    }

    /** Writes the files that an earlier run has not left. */
    private void prepare(List<Query> queries) throws IOException, InterruptedException {
        Map<Contender, Map<String, String>> missing = new EnumMap<>(Contender.class);
        for (Query.Table table :
                queries.stream().flatMap(Query::tables).distinct().toList()) {
            Path json = Storage.JSON.path(folder, table.name());
            if (!Files.exists(json)) {
                Path unfinished = folder.resolve("unfinished");
                new Fleet(scale).write(table.name(), unfinished);
                Files.move(unfinished, json);
            }
            Path target = table.storage().path(folder, table.name());
            if (!Files.exists(target)) {
                missing.computeIfAbsent(table.storage().writer(), unused -> new LinkedHashMap<>())
                        .put(target.getFileName().toString(), table.storage().writing(folder, table.name()));
            }
        }
        for (Map.Entry<Contender, Map<String, String>> writes : missing.entrySet()) {
            Stopwatch.fork(writes.getKey(), writes.getValue(), 0, folder, "writing");
        }
    }
}
