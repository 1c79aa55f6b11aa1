package dev.vaterite.cli;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.sql.Outcome;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.TableEntry;
import dev.vaterite.sql.catalog.Names;
import dev.vaterite.variant.VateriteException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers what may stand at the cursor. Keys come from the first rows of the tables that the statement names. */
final class Completion implements Completer {
    private static final Duration PATIENCE = Duration.ofSeconds(2);
    private static final int MOST_TABLES = 12;
    private static final int LONGEST_PATH = 300;

    private static final String NAME = "(?:[\\p{L}_][\\p{L}\\d_]*+|\"(?:[^\"]++|\"\")*+\")";
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_]\\w*");
    private static final Pattern TABLE =
            Pattern.compile("(?i)\\b(?:FROM|JOIN)\\s+('(?:[^']++|'')*+'|" + NAME + "(?:\\." + NAME + ")?+)(?!\\()");
    private static final Pattern BEFORE_TABLE =
            Pattern.compile("(?i)\\b(?:(?:FROM|JOIN|DESCRIBE|SUMMARIZE|VIEW)\\s+|(?:main|flat)\\.)$");

    /** A column and the steps so far, without the table's alias if a colon shows where that ends. */
    private static final Pattern BEFORE_KEY = Pattern.compile(
            "(?:" + NAME + "\\.(?=" + NAME + ":))?+(" + NAME + "(?:[:.]" + NAME + "|\\[-?\\d+])*+)([:.])$");

    private static final List<String> KEYWORDS = List.of(("SELECT FROM WHERE GROUP BY HAVING QUALIFY ORDER LIMIT OFFSET"
                    + " DISTINCT WITH JOIN LEFT RIGHT FULL CROSS LATERAL UNION INTERSECT EXCEPT CASE WHEN THEN ELSE END"
                    + " BETWEEN LIKE NULL FILTER OVER PARTITION DESC INTERVAL SHOW TABLES FUNCTIONS DESCRIBE SUMMARIZE"
                    + " EXPLAIN ANALYZE COPY CREATE REPLACE TEMP VIEW DROP")
            .split(" ", -1));
    private static final List<String> TYPES = List.of(
            "boolean integer bigint decimal double varchar varbinary date time timestamp timestamptz uuid variant"
                    .split(" ", -1));

    private final Session session;
    private final Set<String> reserved = Set.copyOf(Session.reservedWords());

    Completion(Session session) {
        this.session = session;
    }

    @Override
    public void complete(LineReader reader, ParsedLine input, List<Candidate> candidates) {
        for (String text : offers(input.line(), input.cursor() - input.wordCursor(), input.word())) {
            if (text.equals(DisplayText.escape(text))) {
                candidates.add(new Candidate(text, text, null, null, null, null, false));
            }
        }
    }

    /** What could replace the word at {@code start}. */
    List<String> offers(String line, int start, String word) {
        String before = line.substring(Math.max(0, start - LONGEST_PATH), start);
        Stream<String> offers;
        try (QueryContext context = new QueryContext(session.settings())) {
            context.timeOutAfter(PATIENCE);
            Matcher path = BEFORE_KEY.matcher(before);
            if (before.endsWith("::")) {
                offers = TYPES.stream();
            } else if (BEFORE_TABLE.matcher(before).find()) {
                offers = tableNames();
            } else if (path.find()) {
                List<String> keys = fromTables(line, table -> keys(table, path.group(1), context));
                boolean afterAlias = keys.isEmpty()
                        && path.group(2).equals(".")
                        && !path.group(1).contains(":");
                offers = (afterAlias ? fromTables(line, table -> columns(table, context)) : keys).stream();
            } else {
                offers = Stream.concat(fromTables(line, table -> columns(table, context)).stream(), words(word));
            }
        }
        return offers.filter(offer -> startsWith(offer, word) || startsWith(offer, '"' + word))
                .distinct()
                .toList();
    }

    private static boolean startsWith(String offer, String word) {
        return offer.regionMatches(true, 0, word, 0, word.length());
    }

    /** Keywords in the case that the user types in, and functions. There are too many to list for no letter. */
    private Stream<String> words(String typed) {
        if (typed.isEmpty()) {
            return Stream.empty();
        }
        boolean lower = Character.isLowerCase(typed.charAt(0));
        return Stream.concat(
                KEYWORDS.stream().map(keyword -> (lower ? keyword.toLowerCase(Locale.ROOT) : keyword) + " "),
                session.functions().all().stream()
                        .map(SqlFunction::manual)
                        .filter(manual -> manual.usage().startsWith(manual.name() + "("))
                        .flatMap(manual -> Stream.concat(Stream.of(manual.name()), manual.aliases().stream()))
                        .map(name -> name + "("));
    }

    private Stream<String> tableNames() {
        return orNone(() -> session.tables().stream().map(TableEntry::name).toList()).stream()
                .map(this::spellName);
    }

    /** Asks the tables that the statement names or, since SELECT is typed before FROM, the folder's first. */
    private List<String> fromTables(String line, Function<String, List<String>> question) {
        List<String> named =
                TABLE.matcher(line).results().map(table -> table.group(1)).toList();
        return (named.isEmpty() ? tableNames() : named.stream())
                .limit(MOST_TABLES)
                .flatMap(table -> orNone(() -> question.apply(table)).stream())
                .toList();
    }

    /** Half-typed SQL is often wrong, and a file may be slow or damaged. Running the statement will say so. */
    private static List<String> orNone(Supplier<List<String>> answer) {
        try {
            return answer.get();
        } catch (VateriteException e) {
            return List.of();
        }
    }

    private List<String> columns(String table, QueryContext context) {
        return session.prepare("SELECT * FROM " + table, context).columns().stream()
                .map(column -> spellName(column.name()))
                .toList();
    }

    private List<String> keys(String table, String path, QueryContext context) {
        String sql = "SELECT DISTINCT e.key FROM (SELECT " + path + " AS part FROM " + table + " LIMIT 1000) AS t,"
                + " LATERAL variant_explode(t.part) AS e WHERE e.key <> '' LIMIT 1000";
        Outcome.Rows result = (Outcome.Rows) session.prepare(sql, context).execute(List.of(), context);
        List<String> keys = new ArrayList<>();
        Pipeline.drain(result.cursor(), context, batch -> {
            BytesVector names = batch.column(0).asBytes();
            for (int row = 0; row < names.size(); row++) {
                keys.add(spellKey(names.string(row)));
            }
        });
        return keys;
    }

    private String spellName(String name) {
        return reserved.contains(name.toUpperCase(Locale.ROOT)) ? Names.quoted(name) : spellKey(name);
    }

    private static String spellKey(String key) {
        return PLAIN_NAME.matcher(key).matches() ? key : Names.quoted(key);
    }
}
