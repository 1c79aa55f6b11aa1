package dev.vaterite.benchmark;

import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The benchmark's timings, as tables. A speed-up is typed DuckDB's warm time divided by ours. */
record Results(List<Query> queries, Map<Contender, Map<String, Timing>> timings) {
    Timing of(Contender contender, Query query) {
        return timings.get(contender).get(query.name());
    }

    private boolean isRight(Contender contender, Query query) {
        Timing timing = of(contender, query);
        return !Double.isNaN(timing.warm())
                && timing.answer().equals(of(Contender.TYPED, query).answer());
    }

    private double speedUp(Query query) {
        return of(Contender.TYPED, query).warm() / of(Contender.VATERITE, query).warm();
    }

    /** A line for each query on which we and the bar disagree. */
    List<String> disagreements() {
        return queries.stream()
                .filter(query -> !isRight(Contender.VATERITE, query))
                .map(query -> query.name() + ": Vaterite gave "
                        + of(Contender.VATERITE, query).answer() + "; DuckDB gave "
                        + of(Contender.TYPED, query).answer())
                .toList();
    }

    /** The geometric mean of each group's speed-ups. */
    Map<String, Double> means() {
        Map<String, Double> means = new LinkedHashMap<>();
        logarithms().forEach((group, logarithms) -> means.put(group, Math.exp(logarithms.getAverage())));
        return means;
    }

    private Map<String, DoubleSummaryStatistics> logarithms() {
        return queries.stream()
                .collect(Collectors.groupingBy(
                        Query::group,
                        LinkedHashMap::new,
                        Collectors.summarizingDouble(query -> Math.log(speedUp(query)))));
    }

    String markdown() {
        StringBuilder text = new StringBuilder(headline()).append("""

                Times are in milliseconds. The last two columns are warm times on the same VARIANT files.

                | Query | Vaterite, first | Vaterite, warm | Typed DuckDB, first | Typed DuckDB, warm | Speed-up | DuckDB | Spark |
                |---|--:|--:|--:|--:|--:|--:|--:|
                """);
        for (String group : logarithms().keySet()) {
            queries.stream().filter(query -> query.group().equals(group)).forEach(query -> text.append(row(query)));
        }
        text.append("\n| Group | Geometric mean | Worst query |\n|---|--:|--:|\n");
        logarithms()
                .forEach((group, logarithms) -> text.append(String.format(
                        Locale.ROOT,
                        "| %s | %.2fx | %.2fx |\n",
                        group,
                        Math.exp(logarithms.getAverage()),
                        Math.exp(logarithms.getMin()))));
        return text.toString();
    }

    private String headline() {
        Predicate<Query> unshredded = query -> query.storage() == Storage.UNSHREDDED;
        Predicate<Query> json = query -> query.storage().bar() == query.storage();
        Predicate<Query> shredded = unshredded.or(json).negate();
        Predicate<Query> raced = query -> query.contenders().contains(Contender.SPARK);
        String peers = "the faster of DuckDB and Spark on the same files";
        return "| Vaterite reads | Against | Queries | Speed-up, geometric mean | Range |\n|---|---|--:|--:|--:|\n"
                + summary("Shredded VARIANT", "DuckDB on typed columns", shredded, this::speedUp)
                + summary("Shredded VARIANT", peers, shredded.and(raced), this::overPeers)
                + summary("Unshredded VARIANT", peers, unshredded.and(raced), this::overPeers)
                + summary("JSON", "DuckDB on the same files", json, this::speedUp);
    }

    private double overPeers(Query query) {
        return Stream.of(Contender.DUCKDB, Contender.SPARK)
                        .filter(peer -> isRight(peer, query))
                        .mapToDouble(peer -> of(peer, query).warm())
                        .min()
                        .orElse(Double.NaN)
                / of(Contender.VATERITE, query).warm();
    }

    private String summary(String input, String against, Predicate<Query> chosen, ToDoubleFunction<Query> ratio) {
        DoubleSummaryStatistics logarithms = queries.stream()
                .filter(chosen)
                .mapToDouble(ratio)
                .map(Math::log)
                .summaryStatistics();
        return logarithms.getCount() == 0
                ? ""
                : String.format(
                        Locale.ROOT,
                        "| %s | %s | %d | %.2fx | %.2fx to %.1fx |\n",
                        input,
                        against,
                        logarithms.getCount(),
                        Math.exp(logarithms.getAverage()),
                        Math.exp(logarithms.getMin()),
                        Math.exp(logarithms.getMax()));
    }

    private String row(Query query) {
        return String.format(
                Locale.ROOT,
                "| %s | %.0f | %s | %.0f | %s | %.2fx | %s | %s |\n",
                query.name(),
                of(Contender.VATERITE, query).first(),
                warm(Contender.VATERITE, query),
                of(Contender.TYPED, query).first(),
                warm(Contender.TYPED, query),
                speedUp(query),
                warm(Contender.DUCKDB, query),
                warm(Contender.SPARK, query));
    }

    private String warm(Contender contender, Query query) {
        if (!query.contenders().contains(contender)) {
            return "";
        }
        double warm = of(contender, query).warm();
        if (!isRight(contender, query)) {
            return Double.isNaN(warm) ? "fails" : "differs";
        }
        return String.format(Locale.ROOT, "%.1f", warm);
    }
}
