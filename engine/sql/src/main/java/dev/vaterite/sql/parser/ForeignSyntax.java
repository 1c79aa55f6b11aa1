package dev.vaterite.sql.parser;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Knows the constructs of other engines at which the parser stops, and what to write in their place. */
final class ForeignSyntax {
    /** Matched against the last token read, a bar, and the token that could not be. */
    private static final List<Construct> CONSTRUCTS = List.of(
            new Construct(
                    "\\|(INSERT|UPDATE|DELETE|MERGE|ALTER|TRUNCATE)|(CREATE|REPLACE|TEMP|TEMPORARY|DROP)\\|TABLE",
                    "tables are files, which statements do not change; write a new one with COPY (query) TO 'path'"),
            new Construct("\\|FROM", "a query starts with SELECT, as in SELECT * FROM t"),
            new Construct(
                    ".*\\|PIVOT", "there is no PIVOT; write an aggregate with FILTER (WHERE ...) for each column"),
            new Construct(".*\\|UNPIVOT", "there is no UNPIVOT; join LATERAL (VALUES ('a', a), ('b', b))"),
            new Construct(".*\\|TABLESAMPLE|USING\\|SAMPLE", "there is no sampling clause; write WHERE random() < 0.1"),
            new Construct(".*\\|ASOF", "there is no ASOF JOIN; join LATERAL (SELECT ... ORDER BY ... LIMIT 1)"),
            new Construct(".*\\|POSITIONAL", "there is no POSITIONAL JOIN; join on _row"),
            new Construct(
                    "[^,]*\\|LATERAL",
                    "there is no LATERAL VIEW; put a comma before LATERAL, as in FROM t, LATERAL unnest(x)"),
            new Construct(".*\\|OUTER", "an outer join starts with LEFT, RIGHT or FULL"),
            new Construct("TOP\\|\\d+", "there is no TOP; end the query with LIMIT"),
            new Construct(".*\\|GROUPS", "a frame counts ROWS or a RANGE, not GROUPS"),
            new Construct("(ROW|PRECEDING|FOLLOWING)\\|EXCLUDE", "a frame cannot EXCLUDE rows"),
            new Construct("ROWS?\\|WITH", "there is no WITH TIES; write QUALIFY rank() OVER (ORDER BY ...) <= count"),
            new Construct("COLLATE\\|.*|.*\\|COLLATE", "there is no COLLATE; strings compare by code point"));

    private ForeignSyntax() {}

    private record Construct(String tokens, String advice) {}

    static Optional<String> advice(Token last) {
        String tokens = ((last.image == null ? "" : last.image) + "|" + last.next.image).toUpperCase(Locale.ROOT);
        return CONSTRUCTS.stream()
                .filter(construct -> Pattern.matches(construct.tokens(), tokens))
                .map(Construct::advice)
                .findFirst();
    }
}
