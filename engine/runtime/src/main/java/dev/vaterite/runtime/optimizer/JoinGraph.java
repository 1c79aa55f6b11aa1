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
 * A run of inner joins, with the semi- and anti-joins among them, taken apart to be put together in a better order.
 * Conditions here are over the columns of all the tables, one table after another.
 */
final class JoinGraph {
    private static final int MOST_GROWTH = 64;

    private final FilterPushdown pushdown;
    private final Lineage lineage;
    private final Estimates estimates;
    private final List<Plan> tables = new ArrayList<>();
    private final List<Integer> firstColumns = new ArrayList<>(List.of(0));
    private final List<Expr> conditions = new ArrayList<>();

    /** Conditions with casts that may fail, which wait until every other has had its say. */
    private final List<Expr> last = new ArrayList<>();

    private final List<Expr> linking = new ArrayList<>();
    private final List<Sieve> sieves = new ArrayList<>();
    private final EqualSets equalSets = new EqualSets();

    /**
     * A semi- or anti-join, which only drops rows and so can go wherever its columns are.
     *
     * @param conditions over the graph's columns, and over the right side's as {@code RIGHT + column}
     */
    private record Sieve(JoinKind kind, Plan right, List<Expr> conditions) {
        static final int RIGHT = 1 << 24;
    }

    private JoinGraph(FilterPushdown pushdown) {
        this.pushdown = pushdown;
        this.lineage = pushdown.lineage();
        this.estimates = pushdown.estimates();
    }

    /** The join must be one that {@link #opens}. */
    static Plan order(FilterPushdown pushdown, Plan.Join join, List<Expr> above) {
        JoinGraph graph = new JoinGraph(pushdown);
        List<Expr> outputs = graph.flatten(join);
        above.forEach(condition -> graph.conditions.addAll(Exprs.conjuncts(Exprs.inline(condition, outputs))));
        JoinOrder.Part whole = graph.joinAll(graph.filteredTables());
        return Plans.project(Plans.filter(whole.plan(), whole.restate(graph.last)), whole.restate(outputs));
    }

    static boolean opens(Plan plan) {
        if (plan instanceof Plan.Project project) {
            return opens(project.input())
                    && project.expressions().stream().allMatch(FilterPushdown::isWorthInlining)
                    && growth(project) <= MOST_GROWTH;
        }
        if (plan instanceof Plan.Filter filter) {
            return opens(filter.input()) && !filter.condition().isVolatile();
        }
        return plan instanceof Plan.Join join
                && (join.kind() == JoinKind.INNER
                        || (join.kind() == JoinKind.SEMI || join.kind() == JoinKind.ANTI)
                                && !join.condition().isVolatile()
                                && opens(join.left()));
    }

    /** At most how many times larger an expression gets when the projections in a run of joins are written into it. */
    private static double growth(Plan plan) {
        if (!(plan instanceof Plan.Project || plan instanceof Plan.Filter || plan instanceof Plan.Join)) {
            return 1;
        }
        double below = plan.inputs().stream().mapToDouble(JoinGraph::growth).reduce(1, Math::max);
        return plan instanceof Plan.Project project
                ? below
                        * project.expressions().stream()
                                .mapToInt(FilterPushdown::columnsRead)
                                .reduce(1, Math::max)
                : below;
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
        if (plan instanceof Plan.Join join && join.kind() != JoinKind.INNER) {
            return flattenSieve(join);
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
        own.forEach(condition -> conditions.addAll(Exprs.conjuncts(Exprs.inline(condition, inputs))));
        return inputs;
    }

    private List<Expr> flattenSieve(Plan.Join join) {
        List<Expr> outputs = flatten(join.left());
        Plan.Join pushed = JoinPushdown.withRightFinished(pushdown, join);
        List<Expr> both = new ArrayList<>(outputs);
        Exprs.columns(join.right().types()).forEach(column -> both.add(column.remap(index -> Sieve.RIGHT + index)));
        sieves.add(new Sieve(
                join.kind(),
                pushed.right(),
                JoinPushdown.conditionsOf(pushed).stream()
                        .map(condition -> Exprs.inline(condition, both))
                        .toList()));
        return outputs;
    }

    private int tableOf(int column) {
        int table = 0;
        while (column >= firstColumns.get(table + 1)) {
            table++;
        }
        return table;
    }

    private BitSet tablesOf(Expr expression) {
        BitSet used = new BitSet();
        expression.contains(node -> {
            if (node instanceof Expr.Column column && column.index() < Sieve.RIGHT) {
                used.set(tableOf(column.index()));
            }
            return false;
        });
        return used;
    }

    private Optional<Lineage.Origin> origin(int column) {
        if (column >= Sieve.RIGHT) {
            return Optional.empty();
        }
        int table = tableOf(column);
        return Lineage.Columns.of(tables.get(table)).origin(column - firstColumns.get(table));
    }

    private List<JoinOrder.Part> filteredTables() {
        List<List<Expr>> filters =
                Stream.<List<Expr>>generate(ArrayList::new).limit(tables.size()).toList();
        conditions.forEach(condition -> place(condition, filters));
        List<JoinOrder.Part> parts = new ArrayList<>();
        for (int table = 0; table < tables.size(); table++) {
            int first = firstColumns.get(table);
            filters.get(table).addAll(equalSets.within(table));
            filters.get(table).replaceAll(condition -> condition.remap(column -> column - first));
            Plan plan = pushdown.push(tables.get(table), filters.get(table));
            tables.set(table, plan);
            BitSet only = new BitSet();
            only.set(table);
            List<Integer> columns =
                    IntStream.range(first, firstColumns.get(table + 1)).boxed().toList();
            parts.add(new JoinOrder.Part(plan, only, columns, estimates.rows(plan), estimates.largestTable(plan), 0));
        }
        return parts;
    }

    private void place(Expr written, List<List<Expr>> filters) {
        if (written.isVolatile()) {
            last.add(written);
            return;
        }
        BitSet used = tablesOf(written);
        // A key is taken even from an early form, or its tables would be joined pair by pair.
        Expr exact = Exprs.exact(written);
        Optional<JoinKey> key = key(exact);
        if (key.isPresent()) {
            JoinKey sides = key.get();
            if (used.cardinality() == 2 && !sides.nullsMatch() && !Conditions.needsRecheck(written)) {
                equalSets.add(
                        sides.left(),
                        tablesOf(sides.left()).nextSetBit(0),
                        sides.right(),
                        tablesOf(sides.right()).nextSetBit(0));
            } else {
                linking.add(exact);
            }
            return;
        }
        Expr condition = lineage.withSureCasts(written, this::origin);
        if (Conditions.mayFail(condition)) {
            last.add(condition);
        }
        if (used.cardinality() <= 1) {
            filters.get(Math.max(0, used.nextSetBit(0))).add(Conditions.early(condition));
            return;
        }
        linking.add(Conditions.early(condition));
        used.stream()
                .forEach(table -> Conditions.implied(condition, firstColumns.get(table), firstColumns.get(table + 1))
                        .ifPresent(filters.get(table)::add));
    }

    /** A condition as an equality between different tables. */
    private Optional<JoinKey> key(Expr condition) {
        return Conditions.equality(condition).filter(sides -> {
            BitSet left = tablesOf(sides.left());
            BitSet right = tablesOf(sides.right());
            return !left.isEmpty() && !right.isEmpty() && !left.intersects(right);
        });
    }

    private Spread spread(Expr value) {
        return estimates.spread(value, this::origin, tables.get(tablesOf(value).nextSetBit(0)));
    }

    private JoinOrder.Link link(Expr condition) {
        Optional<JoinKey> key = key(condition);
        double share = key.map(sides ->
                        1 / spread(sides.left()).meet(spread(sides.right())).distinct())
                .orElseGet(() -> new Selectivity(lineage, this::origin).of(condition));
        return new JoinOrder.Link(condition, tablesOf(condition), key.isPresent(), share);
    }

    /** A sieve on one table goes before the joins if that looks like less work than after them. */
    private JoinOrder.Part joinAll(List<JoinOrder.Part> parts) {
        equalSets.measure(this::spread);
        JoinOrder order =
                new JoinOrder(equalSets, linking.stream().map(this::link).toList());
        JoinOrder.Part whole = order.join(parts);
        List<Sieve> late = new ArrayList<>();
        for (Sieve sieve : sieves) {
            BitSet used = tablesOf(Exprs.and(sieve.conditions()));
            if (used.cardinality() == 1 && !mayFailOnTheLeft(sieve)) {
                int table = used.nextSetBit(0);
                JoinOrder.Part unsifted = parts.set(table, sift(parts.get(table), sieve));
                JoinOrder.Part early = order.join(parts);
                if (early.work() < sift(whole, sieve).work()) {
                    whole = early;
                    continue;
                }
                parts.set(table, unsifted);
            }
            late.add(sieve);
        }
        for (Sieve sieve : late) {
            whole = sift(whole, sieve);
        }
        return whole;
    }

    private boolean mayFailOnTheLeft(Sieve sieve) {
        return lineage.withSureCasts(Exprs.and(sieve.conditions()), this::origin)
                .contains(node -> node instanceof Expr.Cast
                        && Conditions.mayFail(node)
                        && !tablesOf(node).isEmpty());
    }

    private JoinOrder.Part sift(JoinOrder.Part part, Sieve sieve) {
        List<Integer> columns = part.columns();
        List<Expr> on = sieve.conditions().stream()
                .map(condition -> condition.remap(column ->
                        column < Sieve.RIGHT ? columns.indexOf(column) : columns.size() + column - Sieve.RIGHT))
                .toList();
        Plan plan = JoinPushdown.withSmallerSideKept(
                JoinPushdown.join(sieve.kind(), part.plan(), sieve.right(), on), estimates);
        return new JoinOrder.Part(
                plan,
                part.tables(),
                columns,
                estimates.rows(plan),
                part.largestTable(),
                part.work() + JoinOrder.work(part.rows(), estimates.rows(sieve.right())));
    }
}
