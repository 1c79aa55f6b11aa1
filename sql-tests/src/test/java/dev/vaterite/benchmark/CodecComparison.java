package dev.vaterite.benchmark;

import dev.vaterite.interop.VariantLibrary;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs the codec's benchmarks, each library and case in a JVM of its own, and prints times and ratios. */
public final class CodecComparison {
    /**
     * A row of the table.
     *
     * @param ours the benchmark method that we run
     * @param theirs the one that the other libraries run
     * @param millis the length of each of three warm-up iterations; the three measured ones take half as long
     */
    private record Case(
            String group, String name, String ours, String theirs, Map<String, String> parameters, int millis) {}

    private static final String FIRST_MISS = "first miss";

    private final Map<List<Object>, Double> measured = new HashMap<>();

    private CodecComparison() {}

    /** The argument is a regular expression that chooses cases by a part of their name. */
    public static void main(String[] arguments) throws RunnerException {
        java.util.regex.Pattern chosen = java.util.regex.Pattern.compile(arguments[0]);
        new CodecComparison()
                .run(cases().stream()
                        .filter(row -> chosen.matcher(row.name()).find())
                        .toList());
    }

    private static List<Case> cases() {
        List<Case> cases = new ArrayList<>();
        List<String> sizes = List.of("8", "256", "1000");
        for (String use : List.of("fresh", "reused")) {
            for (String fields : sizes) {
                for (String key : List.of("present", "absent", "emoji present", "emoji absent")) {
                    boolean firstMiss = use.equals("fresh") && !fields.equals("8") && key.endsWith("absent");
                    String method = "LookupBenchmark." + use;
                    String name = "lookup %s %s %s".formatted(use, fields, key);
                    cases.add(new Case(
                            firstMiss ? FIRST_MISS : "lookup",
                            name,
                            method,
                            method,
                            Map.of("fields", fields, "key", key),
                            140));
                }
            }
        }
        for (String kind : List.of("new builder", "kept builder", "unseen shape")) {
            for (String fields : sizes) {
                String theirs = "BuildBenchmark.newBuilder";
                String ours = kind.startsWith("kept") ? "BuildBenchmark.keptBuilder" : theirs;
                Map<String, String> parameters =
                        Map.of("fields", fields, "orders", kind.startsWith("unseen") ? "2048" : "16");
                cases.add(new Case("build", "build " + kind + " " + fields, ours, theirs, parameters, 300));
            }
        }
        for (String direction : List.of("parse", "print")) {
            for (String document : List.of("event", "order", "wide")) {
                String method = "JsonBenchmark." + direction;
                cases.add(new Case(
                        direction, direction + " " + document, method, method, Map.of("document", document), 450));
            }
        }
        return cases;
    }

    private void run(List<Case> cases) throws RunnerException {
        System.out.printf(
                "%-34s%10s%10s%10s%10s%8s%n", "nanoseconds", "Vaterite", "Flink", "Spark", "Parquet", "ratio");
        Map<String, List<Double>> ratios = new LinkedHashMap<>();
        for (Case row : cases) {
            double ours = nanoseconds(row, VariantLibrary.VATERITE, row.ours());
            System.out.printf(Locale.ROOT, "%-34s%10.1f", row.name(), ours);
            double fastest = Double.MAX_VALUE;
            for (VariantLibrary other : List.of(VariantLibrary.FLINK, VariantLibrary.SPARK, VariantLibrary.PARQUET)) {
                if (other == VariantLibrary.PARQUET && row.group().equals("print")) {
                    System.out.printf("%10s", "-");
                } else {
                    double theirs = nanoseconds(row, other, row.theirs());
                    System.out.printf(Locale.ROOT, "%10.1f", theirs);
                    fastest = Math.min(fastest, theirs);
                }
            }
            System.out.printf(Locale.ROOT, "%8.2f%n", fastest / ours);
            ratios.computeIfAbsent(row.group(), group -> new ArrayList<>()).add(fastest / ours);
        }
        System.out.printf("%n%-34s%10s%10s%n", "fastest other / Vaterite", "geo. mean", "least");
        ratios.forEach(CodecComparison::summarize);
        ratios.remove(FIRST_MISS);
        summarize(
                "all but " + FIRST_MISS,
                ratios.values().stream().flatMap(List::stream).toList());
    }

    private static void summarize(String group, List<Double> ratios) {
        DoubleSummaryStatistics logarithms =
                ratios.stream().mapToDouble(Math::log).summaryStatistics();
        System.out.printf(
                Locale.ROOT,
                "%-34s%10.2f%10.2f%n",
                group,
                Math.exp(logarithms.getAverage()),
                Math.exp(logarithms.getMin()));
    }

    /** The best iteration, since noise and late compilation only ever add time. */
    private double nanoseconds(Case row, VariantLibrary library, String method) throws RunnerException {
        List<Object> key = List.of(library, method, row.parameters());
        if (!measured.containsKey(key)) {
            ChainedOptionsBuilder options = new OptionsBuilder()
                    .include(method)
                    .param("library", library.name())
                    .mode(Mode.AverageTime)
                    .timeUnit(TimeUnit.NANOSECONDS)
                    .warmupIterations(3)
                    .warmupTime(TimeValue.milliseconds(row.millis()))
                    .measurementIterations(3)
                    .measurementTime(TimeValue.milliseconds(row.millis() / 2))
                    .forks(1)
                    .jvmArgs("-Xms256m", "-Xmx256m", "-XX:+UseParallelGC", "-Dslf4j.internal.verbosity=ERROR")
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT);
            row.parameters().forEach(options::param);
            measured.put(
                    key,
                    new Runner(options.build())
                            .runSingle()
                            .getPrimaryResult()
                            .getStatistics()
                            .getMin());
        }
        return measured.get(key);
    }
}
