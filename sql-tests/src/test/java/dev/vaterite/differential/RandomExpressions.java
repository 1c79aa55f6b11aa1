package dev.vaterite.differential;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes well-typed expressions whose values SQL fixes. */
record RandomExpressions(Dice dice, RandomQueries queries) {
    private static final Pattern OPERAND = Pattern.compile("\\{(\\w)}");

    String of(Sort sort, Scope scope) {
        return of(sort, scope, dice.below(3));
    }

    private String of(Sort sort, Scope scope, int depth) {
        if (depth == 0) {
            return leaf(sort, scope);
        }
        if (scope.nesting() > 0 && dice.oneIn(10)) {
            return sort == Sort.BOOLEAN ? subqueryTest(scope) : queries.scalar(sort, scope.inner());
        }
        return fill(dice.pick(sort.expressions), scope, depth - 1);
    }

    String fill(String template, Scope scope, int depth) {
        Sort any = sortIn(scope);
        return OPERAND.matcher(template).replaceAll(operand -> {
            char letter = operand.group(1).charAt(0);
            return Matcher.quoteReplacement(of(letter == 'T' ? any : Sort.of(letter), scope, dice.below(depth + 1)));
        });
    }

    /** Mostly a sort that there are columns of. */
    Sort sortIn(Scope scope) {
        return scope.local().isEmpty() || dice.oneIn(4)
                ? dice.sort()
                : dice.pick(scope.local()).sort();
    }

    private String leaf(Sort sort, Scope scope) {
        List<Scope.Value> values =
                Scope.only(sort, !scope.outer().isEmpty() && dice.oneIn(6) ? scope.outer() : scope.local());
        if (values.isEmpty() || dice.oneIn(5)) {
            return dice.oneIn(12) ? sort.nullLiteral() : dice.pick(sort.literals);
        }
        return dice.pick(values).sql();
    }

    String condition(Scope scope) {
        if (scope.nesting() > 0 && dice.oneIn(3)) {
            return subqueryTest(scope);
        }
        if (!scope.local().isEmpty() && dice.oneIn(3)) {
            Scope.Value value = dice.pick(scope.local());
            return "(" + value.sql() + dice.pick(" = ", " <> ", " < ", " <= ", " > ", " >= ")
                    + dice.pick(value.sort().literals) + ")";
        }
        return of(Sort.BOOLEAN, scope, 1 + dice.below(2));
    }

    /** A comparison between two sets of columns, most often an equality. */
    String link(List<Scope.Value> left, List<Scope.Value> right) {
        Scope.Value one = dice.pick(left);
        List<Scope.Value> others = Scope.only(one.sort(), right);
        String other = others.isEmpty() || dice.oneIn(6)
                ? of(one.sort(), new Scope(right, List.of(), 0))
                : dice.pick(others).sql();
        return "(" + one.sql() + dice.pick(" = ", " = ", " = ", " = ", " IS NOT DISTINCT FROM ", " < ", " <> ") + other
                + ")";
    }

    private String subqueryTest(Scope scope) {
        Sort sort = sortIn(scope);
        String rows = "(" + queries.subquery(sort, scope.inner()) + ")";
        return dice.oneIn(3)
                ? "(" + dice.pick("EXISTS ", "NOT EXISTS ") + rows + ")"
                : "(" + of(sort, scope, dice.below(2))
                        + dice.pick(
                                " IN ", " IN ", " NOT IN ", " NOT IN ", " < ANY ", " >= ALL ", " <> ANY ", " = ALL ")
                        + rows + ")";
    }

    /** {@code over} is empty, or a window's clause. */
    String aggregate(Sort sort, Scope scope, String over) {
        Scope rows = scope.plain();
        String template = dice.pick(sort.aggregates).replace("#", dice.oneIn(3) ? "DISTINCT " : "");
        String call = fill(template, rows, 1);
        if (sort == Sort.STRING && over.isEmpty() && dice.oneIn(3)) {
            String item = dice.pick(rows.local()).sql() + " IS NULL";
            List<Scope.Value> strings = Scope.only(Sort.STRING, rows.local());
            call = "string_agg(%1$s, ',' ORDER BY %1$s DESC)"
                    .formatted(
                            strings.isEmpty()
                                    ? "(" + item + ")::varchar"
                                    : dice.pick(strings).sql());
        }
        String clauses = (dice.oneIn(4) ? " FILTER (WHERE " + condition(rows) + ")" : "") + over;
        return template.contains("@") ? call.replace("@", clauses) : call + clauses;
    }

    /**
     * A window function.
     *
     * @param identity values that tell apart any two rows that differ; or none, to ask for a call that treats peers alike
     */
    String window(Sort sort, Scope scope, List<String> identity) {
        Scope rows = scope.plain();
        String partition = dice.oneIn(3)
                ? ""
                : "PARTITION BY "
                        + String.join(", ", dice.some(2, () -> key(rows).sql()));
        List<String> order = dice.some(2, () -> ordered(key(rows).sql()));
        order.addAll(identity);
        String start = " OVER (" + partition + " ORDER BY " + String.join(", ", order);
        if (!identity.isEmpty()) {
            String framed = start + frame("ROWS") + ")";
            String nulls = dice.oneIn(3) ? " IGNORE NULLS" : "";
            return switch (dice.below(sort == Sort.INTEGER ? 5 : 4)) {
                case 0 ->
                    dice.pick("lag(", "lead(") + of(sort, rows) + dice.pick("", ", 2", ", 1, " + sort.nullLiteral())
                            + nulls + ")" + start + ")";
                case 1 -> dice.pick("first_value(", "last_value(") + of(sort, rows) + nulls + ")" + framed;
                case 2 ->
                    dice.oneIn(3)
                            ? "nth_value(" + of(sort, rows) + ", 2" + nulls + ")" + framed
                            : aggregate(sort, rows, framed);
                case 3 -> aggregate(sort, rows, framed);
                default -> dice.pick("row_number()", "row_number()", "ntile(3)") + start + ")";
            };
        }
        List<Scope.Value> integers = Scope.only(Sort.INTEGER, rows.local());
        if (!integers.isEmpty() && dice.oneIn(3)) {
            return aggregate(
                    sort,
                    rows,
                    " OVER (" + partition + " ORDER BY "
                            + ordered(dice.pick(integers).sql()) + frame("RANGE") + ")");
        }
        if (sort == Sort.INTEGER && dice.oneIn(2)) {
            return dice.pick("rank()", "dense_rank()") + start + ")";
        }
        return aggregate(sort, rows, dice.oneIn(2) ? start + ")" : " OVER (" + partition + ")");
    }

    private String frame(String unit) {
        List<String> edges = List.of(
                "UNBOUNDED PRECEDING",
                "3 PRECEDING",
                "1 PRECEDING",
                "CURRENT ROW",
                "1 FOLLOWING",
                "2 FOLLOWING",
                "UNBOUNDED FOLLOWING");
        int first = dice.below(edges.size() - 1);
        int last = Math.max(1, first + dice.below(edges.size() - first));
        return " " + unit + " BETWEEN " + edges.get(first) + " AND " + edges.get(last);
    }

    /** Something to group or sort by. It reads a column, since a bare number would be a position. */
    Scope.Value key(Scope scope) {
        Scope.Value column = dice.pick(scope.local());
        Sort sort = dice.sort();
        String computed = of(sort, new Scope(List.of(column), List.of(), 0), 1);
        return dice.oneIn(2) && computed.contains(column.sql()) ? new Scope.Value(computed, sort) : column;
    }

    String ordered(String key) {
        return key + dice.pick("", "", " DESC") + dice.pick("", "", " NULLS FIRST", " NULLS LAST");
    }
}
