package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders a run of inner joins: it keeps joining the two connected parts with the smallest estimated result. Conditions
 * here are over the columns of all the tables, one table after another.
 */
final class JoinGraph {
    private final List<Plan> tables = new ArrayList<>();
    private final List<Integer> firstColumns = new ArrayList<>(List.of(0));
    private final List<Expr> conditions = new ArrayList<>();

    /** Conditions with casts that may fail, which wait until every other has had its say. */
    private final List<Expr> last = new ArrayList<>();

    private final List<Pending> pending = new ArrayList<>();
    private final EqualSets equalSets = new EqualSets();

    private record Pending(Expr condition, BitSet tables) {}

    /** Some tables, joined. {@code columns} says which column of the graph each output is. */
    private record Part(Plan plan, BitSet tables, List<Integer> columns, double rows, double largestTable) {}

    private JoinGraph() {}

    static Plan order(Plan.Join join, List<Expr> above) {
        JoinGraph graph = new JoinGraph();
        List<Expr> outputs = graph.flatten(join);
        above.forEach(condition -> graph.conditions.addAll(Exprs.conjuncts(Exprs.inline(condition, outputs))));
        List<Part> parts = graph.filteredTables();
        while (parts.size() > 1) {
            graph.joinCheapest(parts);
        }
        Part whole = parts.get(0);
        return Plans.project(
                Plans.filter(whole.plan(), over(whole.columns(), graph.last)), over(whole.columns(), outputs));
    }

    private static List<Expr> over(List<Integer> columns, List<Expr> expressions) {
        return expressions.stream()
                .map(expression -> expression.remap(columns::indexOf))
                .toList();
    }

    /** Adds a plan's tables and conditions, and returns its outputs. */
    private List<Expr> flatten(Plan plan) {
        if (!opens(plan)) {
            int first = firstColumns.get(tables.size());
            tables.add(plan);
            firstColumns.add(first + plan.types().size());
            return Exprs.columns(plan.types()).stream()
                    .map(column -> column.remap(index -> first + index))
                    .toList();
        }
        List<Expr> inputs = new ArrayList<>();
        plan.inputs().forEach(input -> inputs.addAll(flatten(input)));
        if (plan instanceof Plan.Project project) {
            return project.expressions().stream()
                    .map(expression -> Exprs.inline(expression, inputs))
                    .toList();
        }
        List<Expr> own = plan instanceof Plan.Join join
                ? JoinPushdown.conditionsOf(join)
                : Exprs.conjuncts(((Plan.Filter) plan).condition());
        own.forEach(condition -> conditions.add(Exprs.inline(condition, inputs)));
        return inputs;
    }

    private static boolean opens(Plan plan) {
        if (plan instanceof Plan.Project project) {
            return opens(project.input()) && project.expressions().stream().allMatch(FilterPushdown::isWorthInlining);
        }
        if (plan instanceof Plan.Filter filter) {
            return opens(filter.input()) && !filter.condition().isVolatile();
        }
        return plan instanceof Plan.Join join && join.kind() == JoinKind.INNER;
    }

    private BitSet tablesOf(Expr expression) {
        BitSet columns = expression.columns();
        BitSet used = new BitSet();
        for (int table = 0; table < tables.size(); table++) {
            int column = columns.nextSetBit(firstColumns.get(table));
            used.set(table, column >= 0 && column < firstColumns.get(table + 1));
        }
        return used;
    }

    private List<Part> filteredTables() {
        List<List<Expr>> filters =
                Stream.<List<Expr>>generate(ArrayList::new).limit(tables.size()).toList();
        conditions.forEach(condition -> place(condition, filters));
        List<Part> parts = new ArrayList<>();
        for (int table = 0; table < tables.size(); table++) {
            List<Integer> columns = IntStream.range(firstColumns.get(table), firstColumns.get(table + 1))
                    .boxed()
                    .toList();
            filters.get(table).addAll(equalSets.within(table));
            Plan plan = FilterPushdown.push(tables.get(table), over(columns, filters.get(table)));
            BitSet only = new BitSet();
            only.set(table);
            double unfiltered = Estimates.unfilteredRows(plan);
            equalSets.limitValues(table, unfiltered);
            parts.add(new Part(plan, only, columns, Estimates.rows(plan), unfiltered));
        }
        return parts;
    }

    private void place(Expr condition, List<List<Expr>> filters) {
        if (condition.isVolatile()) {
            last.add(condition);
            return;
        }
        BitSet used = tablesOf(condition);
        Optional<JoinKey> key = Conditions.equality(condition)
                .filter(sides ->
                        used.cardinality() > 1 && !tablesOf(sides.left()).intersects(tablesOf(sides.right())))
                .filter(sides -> !sides.left().columns().isEmpty()
                        && !sides.right().columns().isEmpty());
        if (key.isPresent()) {
            JoinKey sides = key.get();
            if (used.cardinality() == 2 && !sides.nullsMatch()) {
                equalSets.add(
                        sides.left(),
                        tablesOf(sides.left()).nextSetBit(0),
                        sides.right(),
                        tablesOf(sides.right()).nextSetBit(0));
            } else {
                pending.add(new Pending(condition, used));
            }
            return;
        }
        if (Conditions.mayFail(condition)) {
            last.add(condition);
        }
        if (used.cardinality() <= 1) {
            filters.get(Math.max(0, used.nextSetBit(0))).add(Conditions.early(condition));
            return;
        }
        pending.add(new Pending(Conditions.early(condition), used));
        used.stream()
                .forEach(table -> Conditions.implied(condition, firstColumns.get(table), firstColumns.get(table + 1))
                        .ifPresent(filters.get(table)::add));
    }

    private void joinCheapest(List<Part> parts) {
        int first = 0;
        int second = 1;
        double least = Double.POSITIVE_INFINITY;
        boolean connected = false;
        for (int i = 0; i < parts.size(); i++) {
            for (int j = i + 1; j < parts.size(); j++) {
                double rows = rows(parts.get(i), parts.get(j));
                boolean hasKey = hasKey(parts.get(i), parts.get(j));
                if (hasKey == connected ? rows < least : hasKey) {
                    first = i;
                    second = j;
                    least = rows;
                    connected = hasKey;
                }
            }
        }
        Part other = parts.remove(second);
        Part one = parts.get(first);
        parts.set(first, one.rows() >= other.rows() ? join(one, other) : join(other, one));
    }

    private boolean hasKey(Part left, Part right) {
        return equalSets.connects(left.tables(), right.tables())
                || ready(left, right).stream()
                        .anyMatch(waiting ->
                                Conditions.equality(waiting.condition()).isPresent());
    }

    private double rows(Part left, Part right) {
        double smallerTable = Math.min(left.largestTable(), right.largestTable());
        double rows = left.rows() * right.rows() / equalSets.combinations(left.tables(), right.tables(), smallerTable);
        boolean keyed = equalSets.connects(left.tables(), right.tables());
        for (Pending waiting : ready(left, right)) {
            boolean firstKey =
                    !keyed && Conditions.equality(waiting.condition()).isPresent();
            rows *= firstKey ? 1 / smallerTable : Estimates.selectivity(waiting.condition());
            keyed |= firstKey;
        }
        return Math.max(1, rows);
    }

    private List<Pending> ready(Part left, Part right) {
        return pending.isEmpty()
                ? List.of()
                : pending.stream()
                        .filter(waiting -> waiting.tables().stream()
                                .allMatch(table -> left.tables().get(table)
                                        || right.tables().get(table)))
                        .toList();
    }

    private Part join(Part probe, Part build) {
        double rows = rows(probe, build);
        List<Pending> ready = ready(probe, build);
        pending.removeAll(ready);
        List<Expr> on = new ArrayList<>(equalSets.between(probe.tables(), build.tables()));
        ready.forEach(waiting -> on.add(waiting.condition()));
        List<Integer> columns = Stream.concat(probe.columns().stream(), build.columns().stream())
                .toList();
        BitSet both = (BitSet) probe.tables().clone();
        both.or(build.tables());
        Plan plan = JoinPushdown.join(JoinKind.INNER, probe.plan(), build.plan(), over(columns, on));
        return new Part(plan, both, columns, rows, Math.max(probe.largestTable(), build.largestTable()));
    }
}
