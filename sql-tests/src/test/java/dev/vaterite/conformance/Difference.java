package dev.vaterite.conformance;

import java.sql.Connection;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The differences from SQLite that docs/sql.md states. One explains a failure only if spelling out what SQLite
 * does gives the expected answer.
 */
enum Difference {
    /** SQLite takes such a column from any row of the group. */
    UNGROUPED_COLUMN {
        @Override
        Optional<String> spellOut(String sql, String error) {
            Matcher place = UNGROUPED.matcher(error);
            Matcher keys = GROUP_BY.matcher(sql);
            if (!place.matches() || !keys.find()) {
                return Optional.empty();
            }
            int start = Integer.parseInt(place.group(1)) - 1;
            String column = sql.substring(start).split("[^\\w.]", 2)[0];
            boolean grouped = Arrays.stream(keys.group(1).split(", *"))
                    .anyMatch(key -> key.equals(column) || key.endsWith("." + column) || column.endsWith("." + key));
            return grouped
                    ? Optional.empty()
                    : Optional.of(sql.substring(0, start) + "any_value(" + column + ")"
                            + sql.substring(start + column.length()));
        }
    };

    private static final Pattern UNGROUPED = Pattern.compile(
            "INVALID_QUERY: line 1, column (\\d+): the column \\w+ must be in GROUP BY or inside an aggregate");
    private static final Pattern GROUP_BY = Pattern.compile("GROUP BY ([\\w.]+(, *[\\w.]+)*)");

    /** The query with one instance of this difference removed, if the error comes from one. */
    abstract Optional<String> spellOut(String sql, String error);

    static Optional<Difference> explain(LogicQuery query, LogicQuery.Answer answer, Connection connection) {
        for (Difference difference : values()) {
            Optional<LogicQuery> changed =
                    difference.spellOut(query.sql(), answer.error()).map(query::withSql);
            if (changed.isPresent()) {
                LogicQuery.Answer next = changed.get().ask(connection);
                return query.accepts(next)
                        ? Optional.of(difference)
                        : explain(changed.get(), next, connection).map(last -> difference);
            }
        }
        return Optional.empty();
    }
}
