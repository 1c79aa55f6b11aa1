package dev.vaterite.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A paragraph of {@code workload.sql}, over one storage.
 *
 * @param typedSql the text for typed columns
 * @param contenders who runs it
 */
record Query(String group, String title, Storage storage, String sql, String typedSql, List<Contender> contenders) {
    private static final Pattern PARAGRAPH =
            Pattern.compile("-- (\\w+): ([\\w ]+)\n(.*?)(?:-- typed\n(.*))?", Pattern.DOTALL);
    private static final Pattern TABLE = Pattern.compile("\\$(telemetry|devices|tickets)(\\.json)?");
    private static final List<Contender> WITH_THE_BAR = List.of(Contender.VATERITE, Contender.TYPED);

    private static final List<Contender> WITH_THE_PEERS =
            List.of(Contender.VATERITE, Contender.TYPED, Contender.DUCKDB, Contender.SPARK);

    record Table(String name, Storage storage) {}

    static List<Query> all() throws IOException {
        List<Query> queries = new ArrayList<>();
        try (InputStream text = Query.class.getResourceAsStream("workload.sql")) {
            new String(text.readAllBytes(), StandardCharsets.UTF_8)
                    .transform(all -> Arrays.stream(all.split("\n\n")))
                    .map(PARAGRAPH::matcher)
                    .filter(Matcher::matches)
                    .forEach(paragraph -> queries.addAll(of(paragraph)));
        }
        return queries;
    }

    /** At least one. */
    static List<Query> matching(List<Query> queries, String expression) {
        Pattern chosen = Pattern.compile(expression);
        List<Query> found = queries.stream()
                .filter(query -> chosen.matcher(query.name()).find())
                .toList();
        if (found.isEmpty()) {
            throw new IllegalArgumentException("no query's name matches " + chosen);
        }
        return found;
    }

    private static List<Query> of(Matcher paragraph) {
        String title = paragraph.group(2).replace(' ', '-');
        String sql = paragraph.group(3);
        String typedSql = Objects.requireNonNullElse(paragraph.group(4), sql);
        if (!paragraph.group(1).equals("layouts")) {
            return List.of(new Query(paragraph.group(1), title, Storage.BY_VATERITE, sql, typedSql, WITH_THE_BAR));
        }
        return Arrays.stream(Storage.values())
                .filter(storage -> storage.writer() != Contender.TYPED)
                .map(storage -> new Query(
                        storage.label(),
                        title,
                        storage,
                        sql,
                        typedSql,
                        storage.isRaced() ? WITH_THE_PEERS : WITH_THE_BAR))
                .toList();
    }

    String name() {
        return group + "/" + title;
    }

    Stream<Table> tables() {
        return contenders.stream()
                .flatMap(contender -> TABLE.matcher(sql + typedSql).results().map(table -> table(table, contender)));
    }

    private Table table(java.util.regex.MatchResult mention, Contender contender) {
        Storage stored = mention.group(2) == null ? storage : Storage.JSON;
        return new Table(mention.group(1), contender == Contender.TYPED ? stored.bar() : stored);
    }

    /** The statement, on one line. */
    String text(Contender contender, Path folder) {
        String spelt = contender
                .spell(contender == Contender.TYPED ? typedSql : sql)
                .strip()
                .replaceAll("\\s+", " ");
        return TABLE.matcher(spelt)
                .replaceAll(mention -> {
                    Table table = table(mention, contender);
                    return Matcher.quoteReplacement(table.storage().reference(folder, table.name(), contender));
                })
                .replaceAll(
                        "\\$output(\\.\\w+)",
                        "'" + Matcher.quoteReplacement(Storage.escaped(folder.resolve("output"))) + "$1'");
    }
}
