package dev.vaterite.differential;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes queries whose answers SQL fixes: a LIMIT follows an order by every column, and a window that tells peers apart
 * is ordered by all that identifies a row. A bound on each query's rows keeps joins small.
 */
final class RandomQueries {
    private static final int MOST_ROWS = 4000;
    private static final int MOST_ROWS_WITH_THE_LARGE_TABLE = 80_000;
    private static final int MOST_SUBQUERY_ROWS = 200;

    private final Dice dice;
    private final RandomExpressions expressions;
    private final List<Table> tables = new ArrayList<>(RandomTables.TABLES);
    private int aliases;

    /** Something to select from. Its first {@code identifying} columns tell its rows apart. */
    record Table(String sql, List<Scope.Value> columns, int identifying, int mostRows) {}

    record Generated(String sql, boolean ordered) {}

    private record Rows(String sql, int most) {}

    private record From(
            String sql, List<Scope.Value> columns, List<String> identity, List<String> conditions, int mostRows) {}

    private RandomQueries(long seed) {
        this.dice = new Dice(seed);
        this.expressions = new RandomExpressions(dice, this);
    }

    static Generated generate(long seed) {
        return new RandomQueries(seed).statement();
    }

    private Generated statement() {
        Scope scope = new Scope(List.of(), List.of(), dice.below(3));
        String with = dice.oneIn(6) ? commonTable(scope) : "";
        List<Sort> sorts = dice.some(4, dice::sort);
        int budget = MOST_ROWS;
        if (dice.oneIn(12)) {
            budget = MOST_ROWS_WITH_THE_LARGE_TABLE;
            tables.addAll(Collections.nCopies(4, RandomTables.LARGE));
        }
        if (dice.oneIn(12)) {
            From from = from(scope, budget);
            return new Generated(with + inexact(from, scope.with(from.columns()).plain()), false);
        }
        boolean ordered = dice.oneIn(3);
        return new Generated(with + query(sorts, scope, budget, ordered).sql(), ordered);
    }

    /** Results that are rounded, and so may only be returned, not compared or grouped. */
    private String inexact(From from, Scope rows) {
        String value = expressions.fill(
                dice.pick(
                        "avg({I})",
                        "avg({N})",
                        "avg({W})",
                        "sum({W})",
                        "median({I})",
                        "stddev_samp({I})",
                        "var_pop({N})",
                        "quantile_cont({I}, 0.25)",
                        "covar_pop({I}, {I})",
                        "sum({N} / 7)",
                        "sum(sqrt(abs({I})))"),
                rows,
                1);
        String key = expressions.key(rows).sql();
        return "SELECT " + key + ", " + value + " FROM " + from.sql()
                + clause(" WHERE ", from.conditions(), from.columns()) + " GROUP BY 1";
    }

    private String commonTable(Scope scope) {
        List<Sort> sorts = dice.some(4, dice::sort);
        Rows rows = query(sorts, scope, 60, false);
        String sql = rows.sql();
        boolean recursive = dice.oneIn(4);
        if (recursive) {
            sorts = List.of(Sort.INTEGER, Sort.INTEGER);
            sql = "SELECT i::bigint AS c1, 0::bigint AS c2 FROM c " + dice.pick("UNION", "UNION ALL")
                    + " SELECT c.j::bigint, w.c2 + 1 FROM w JOIN c ON c.id = w.c1 WHERE w.c2 < 3";
        }
        Table table = derived("w", sorts, recursive ? 24 : rows.most());
        tables.addAll(List.of(table, table, table));
        return "WITH " + (recursive ? "RECURSIVE " : "") + "w AS (" + sql + ") ";
    }

    private static Table derived(String sql, List<Sort> sorts, int mostRows) {
        List<Scope.Value> columns = IntStream.range(0, sorts.size())
                .mapToObj(i -> new Scope.Value("c" + (i + 1), sorts.get(i)))
                .toList();
        return new Table(sql, columns, columns.size(), mostRows);
    }

    String subquery(Sort sort, Scope scope) {
        return query(List.of(sort), scope, MOST_SUBQUERY_ROWS, false).sql();
    }

    String scalar(Sort sort, Scope scope) {
        if (dice.oneIn(3)) {
            return "(" + select(List.of(sort), scope, MOST_SUBQUERY_ROWS).sql() + " ORDER BY "
                    + expressions.ordered("1") + " LIMIT 1)";
        }
        From from = from(scope, MOST_SUBQUERY_ROWS);
        Scope rows = scope.with(from.columns());
        return "(SELECT " + expressions.aggregate(sort, rows, "") + " FROM " + from.sql() + where(from, rows) + ")";
    }

    private Rows query(List<Sort> sorts, Scope scope, int budget, boolean ordered) {
        Rows rows = select(sorts, scope, budget);
        if (dice.oneIn(7)) {
            Rows other = select(sorts, scope, budget);
            String operator = dice.pick(" UNION ", " INTERSECT ", " EXCEPT ") + dice.pick("", "ALL ");
            rows = new Rows("(" + rows.sql() + ")" + operator + "(" + other.sql() + ")", rows.most() + other.most());
        }
        if (!ordered && !dice.oneIn(8)) {
            return rows;
        }
        int first = dice.below(sorts.size());
        String order = IntStream.range(0, sorts.size())
                .mapToObj(i -> expressions.ordered(String.valueOf(1 + (first + i) % sorts.size())))
                .collect(Collectors.joining(", ", " ORDER BY ", ""));
        String limit = ordered && dice.oneIn(2) ? "" : " LIMIT " + dice.below(12) + dice.pick("", "", " OFFSET 2");
        return new Rows(rows.sql() + order + limit, rows.most());
    }

    private Rows select(List<Sort> sorts, Scope outer, int budget) {
        From from = from(outer, budget);
        Scope scope = outer.with(from.columns());
        String tail = " FROM " + from.sql() + where(from, scope);
        List<String> identity = from.identity();
        if (dice.oneIn(3)) {
            List<Scope.Value> results = new ArrayList<>();
            tail += groupBy(scope, results);
            for (Sort sort : sorts) {
                results.add(new Scope.Value(expressions.aggregate(sort, scope, ""), sort));
            }
            scope = scope.with(results);
            tail += dice.oneIn(3) ? " HAVING " + expressions.condition(scope) : "";
            identity = results.stream().map(Scope.Value::sql).toList();
        }
        int windows = dice.oneIn(5) ? 1 + dice.below(sorts.size()) : 0;
        List<String> items = new ArrayList<>();
        for (Sort sort : sorts) {
            // Two calls that tell equal rows apart might do so in different ways.
            String item = items.size() < windows
                    ? expressions.window(sort, scope, items.isEmpty() && dice.oneIn(2) ? identity : List.of())
                    : expressions.of(sort, scope);
            items.add(item + " AS c" + (items.size() + 1));
        }
        if (windows == 0 && dice.oneIn(15)) {
            tail += " QUALIFY " + expressions.window(Sort.INTEGER, scope, dice.oneIn(2) ? identity : List.of())
                    + dice.pick(" = 1", " <= 2", " > 1");
        }
        return new Rows(
                "SELECT " + (dice.oneIn(7) ? "DISTINCT " : "") + String.join(", ", items) + tail, from.mostRows());
    }

    /** Adds the keys to {@code results}. */
    private String groupBy(Scope scope, List<Scope.Value> results) {
        if (dice.oneIn(5)) {
            return " GROUP BY ()";
        }
        boolean sets = dice.oneIn(3);
        dice.some(3, () -> sets ? dice.pick(scope.local()) : expressions.key(scope)).stream()
                .distinct()
                .forEach(results::add);
        List<String> keys = results.stream().map(Scope.Value::sql).toList();
        String all = String.join(", ", keys);
        if (!sets) {
            return " GROUP BY " + all;
        }
        results.add(new Scope.Value("grouping(" + all + ")", Sort.INTEGER));
        String fewer = "GROUPING SETS ((" + all + "), (" + dice.pick(keys) + ")";
        String ending = dice.pick(")", ", ())");
        String any = dice.pick("ROLLUP (" + all + ")", "CUBE (" + all + ")", fewer + ending);
        // In a correlated sub-query that finds no rows, DuckDB's grouping() of the empty set is NULL.
        return " GROUP BY " + (scope.outer().isEmpty() ? any : fewer + ")");
    }

    private String where(From from, Scope scope) {
        List<String> conditions = new ArrayList<>(from.conditions());
        if (!scope.outer().isEmpty() && !dice.oneIn(3)) {
            conditions.add(expressions.link(scope.local(), scope.outer()));
        }
        while (conditions.size() < 3 && dice.below(5) < 2) {
            conditions.add(expressions.condition(scope));
        }
        return clause(" WHERE ", conditions, scope.local());
    }

    private String clause(String keyword, List<String> conditions, List<Scope.Value> local) {
        return conditions.stream()
                .map(condition -> dice.oneIn(3)
                                && local.stream().anyMatch(column -> condition.startsWith("(" + column.sql() + " "))
                        ? RandomTables.uncast(condition)
                        : condition)
                .collect(Collectors.collectingAndThen(
                        Collectors.joining(" AND "), all -> all.isEmpty() ? "" : keyword + all));
    }

    private From from(Scope scope, int budget) {
        // DuckDB cannot keep the unmatched rows of a join that depends on an outer query.
        boolean outerJoins = dice.oneIn(2);
        Scope items = outerJoins ? new Scope(List.of(), List.of(), scope.nesting()) : scope;
        From from = item(items, budget, false);
        while (budget / from.mostRows() >= RandomTables.FEWEST_ROWS && dice.oneIn(2)) {
            String kind = outerJoins ? dice.pick("", "LEFT ", "LEFT ", "RIGHT ", "FULL ") : dice.pick("", "", "CROSS ");
            boolean lateral = !outerJoins && scope.nesting() > 0 && dice.oneIn(4);
            From right = item(lateral ? scope.with(from.columns()) : items, budget / from.mostRows(), lateral);
            List<Scope.Value> columns = concat(from.columns(), right.columns());
            List<String> on = new ArrayList<>(List.of(expressions.link(from.columns(), right.columns())));
            while (dice.oneIn(3)) {
                on.add(
                        dice.oneIn(2)
                                ? expressions.link(from.columns(), right.columns())
                                : expressions.condition(
                                        outerJoins || lateral
                                                ? scope.with(columns).plain()
                                                : scope.with(columns)));
            }
            boolean cross = kind.equals("CROSS ");
            String joined = lateral && kind.isEmpty() && dice.oneIn(2)
                    ? " LEFT JOIN " + right.sql() + " ON true"
                    : " " + kind + "JOIN " + right.sql() + (cross ? "" : clause(" ON ", on, columns));
            from = new From(
                    from.sql() + joined,
                    columns,
                    concat(from.identity(), right.identity()),
                    concat(from.conditions(), cross ? on : List.of()),
                    from.mostRows() * right.mostRows());
        }
        return from;
    }

    private From item(Scope scope, int budget, boolean lateral) {
        Table table = dice.pick(
                tables.stream().filter(choice -> choice.mostRows() <= budget).toList());
        if (lateral || scope.nesting() > 0 && dice.oneIn(4)) {
            List<Sort> sorts = dice.some(4, dice::sort);
            Rows rows = query(sorts, scope.inner(), lateral ? Math.min(budget, MOST_SUBQUERY_ROWS) : budget, false);
            table = derived((lateral ? "LATERAL (" : "(") + rows.sql() + ")", sorts, rows.most());
        }
        String alias = "t" + ++aliases;
        List<Scope.Value> columns = table.columns().stream()
                .map(column -> new Scope.Value(alias + "." + column.sql(), column.sort()))
                .toList();
        List<String> identity = columns.stream()
                .limit(table.identifying())
                .map(Scope.Value::sql)
                .toList();
        return new From(table.sql() + " " + alias, columns, identity, List.of(), table.mostRows());
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
