package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Twins;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Moves conditions as near to the scans as they can go. No cast may fail on a row that a filter excludes, so a condition
 * with such a cast passes a join or another filter only in its {@linkplain Conditions#early early form}.
 */
final class FilterPushdown {
    private static final int MOST_INLINED_NODES = 12;

    /** A condition could double at each projection that it passes. */
    private static final int MOST_GROWING_NODES = 200;

    private final QueryContext context;
    private final Lineage lineage;
    private final Estimates estimates;

    /** Windows that must stay {@link Twins}, since two runs could break ties differently. No condition goes below them. */
    private final Set<Plan> heldWindows = Collections.newSetFromMap(new IdentityHashMap<>());

    FilterPushdown(Plan root, QueryContext context) {
        Twins.forEachRepeat(root, (first, repeat) -> {
            if (first instanceof Plan.Window && mayReorder(first)) {
                heldWindows.add(first);
                heldWindows.add(repeat);
            }
        });
        this.context = context;
        this.lineage = new Lineage(context);
        this.estimates = new Estimates(lineage);
    }

    private static boolean mayReorder(Plan plan) {
        return plan instanceof Plan.Join
                || plan instanceof Plan.Aggregate
                || plan.inputs().stream().anyMatch(FilterPushdown::mayReorder);
    }

    Lineage lineage() {
        return lineage;
    }

    Estimates estimates() {
        return estimates;
    }

    /** The rows of a plan that meet some conditions. */
    Plan push(Plan plan, List<Expr> given) {
        context.checkCancelled();
        List<Expr> conditions = given.stream()
                .flatMap(condition -> Exprs.conjuncts(condition).stream())
                .toList();
        if (conditions.stream().anyMatch(Expr.Literal.class::isInstance)) {
            return new Plan.Values(plan.types(), List.of());
        }
        if (plan instanceof Plan.Filter filter) {
            return push(
                    filter.input(),
                    Stream.concat(Stream.of(filter.condition()), conditions.stream())
                            .toList());
        }
        if (plan instanceof Plan.Scan scan) {
            List<Expr> filters = Stream.concat(scan.request().filters().stream(), conditions.stream())
                    .sorted(Comparator.comparing(condition -> !Exprs.isCheap(condition)))
                    .toList();
            return new Plan.Scan(scan.source(), new ScanRequest(scan.request().columns(), filters));
        }
        if (plan instanceof Plan.Join join) {
            return JoinPushdown.push(this, join, conditions);
        }
        if (plan instanceof Plan.Explode explode && isJoin(explode, conditions)) {
            Plan rows = new Plan.Explode(Plan.Values.ONE_ROW, explode.function(), explode.arguments(), false);
            return push(new Plan.Join(JoinKind.INNER, explode.input(), rows, List.of(), Expr.Literal.TRUE), conditions);
        }
        if (plan instanceof Plan.Union) {
            return Plans.mapInputs(plan, input -> push(input, conditions));
        }
        if (plan instanceof Plan.Unary unary && !heldWindows.contains(plan)) {
            return through(unary instanceof Plan.Window window ? withRankLimit(window, conditions) : unary, conditions);
        }
        return Plans.filter(Plans.mapInputs(plan, input -> push(input, List.of())), conditions);
    }

    /** Whether a table function gives the same rows for every input row, and a condition relates the two. */
    private static boolean isJoin(Plan.Explode explode, List<Expr> conditions) {
        int width = explode.input().types().size();
        return !explode.outer()
                && explode.arguments().stream()
                        .allMatch(argument -> argument.columns().isEmpty() && !argument.isVolatile())
                && conditions.stream()
                        .anyMatch(condition -> !Conditions.within(condition, 0, width)
                                && !Conditions.within(condition, width, Integer.MAX_VALUE));
    }

    /** Whether copying an expression to where it is used costs less than computing it for rows that are not wanted. */
    static boolean isWorthInlining(Expr expression) {
        return !expression.isVolatile()
                && nodes(expression) <= MOST_INLINED_NODES
                && !expression.contains(
                        node -> node instanceof Expr.Call && node.type().is(Kind.VARIANT));
    }

    /** How often an expression mentions a column. */
    static int columnsRead(Expr expression) {
        return expression instanceof Expr.Column
                ? 1
                : expression.operands().stream()
                        .mapToInt(FilterPushdown::columnsRead)
                        .sum();
    }

    static int nodes(Expr expression) {
        return 1
                + expression.operands().stream().mapToInt(FilterPushdown::nodes).sum();
    }

    private Plan through(Plan.Unary plan, List<Expr> conditions) {
        List<@Nullable Expr> sources = sources(plan);
        boolean groups = plan instanceof Plan.Aggregate || plan instanceof Plan.Window;
        Predicate<Expr> passes = condition -> !condition.isVolatile()
                && !sources.isEmpty()
                && !(groups && Conditions.splitsEqualValues(condition))
                && condition.columns().stream()
                        .allMatch(column -> column < sources.size() && sources.get(column) != null)
                && (nodes(condition) <= MOST_GROWING_NODES
                        || condition.columns().stream()
                                .allMatch(column -> columnsRead(Objects.requireNonNull(sources.get(column))) <= 1));
        boolean othersStay = !conditions.stream().allMatch(passes);
        List<Expr> below = new ArrayList<>();
        List<Expr> above = new ArrayList<>();
        for (Expr condition : conditions) {
            Expr moved = passes.test(condition)
                    ? condition.rewrite(node -> node instanceof Expr.Column column
                            ? Objects.requireNonNull(sources.get(column.index()))
                            : node)
                    : null;
            boolean stays =
                    moved == null || (Conditions.mayFail(moved) && (othersStay || plan instanceof Plan.Explode));
            if (moved != null) {
                below.add(stays ? Conditions.early(moved) : moved);
            }
            if (stays) {
                above.add(condition);
            }
        }
        return Plans.filter(Plans.mapInputs(plan, input -> push(input, below)), above);
    }

    /** For the first output columns, what each is in terms of the input, or null where a condition on it must stay above. */
    private static List<@Nullable Expr> sources(Plan.Unary plan) {
        List<@Nullable Expr> sources = new ArrayList<>();
        if (plan instanceof Plan.Project project) {
            project.expressions().forEach(expression -> sources.add(isWorthInlining(expression) ? expression : null));
        } else if (plan instanceof Plan.Aggregate aggregate) {
            aggregate.keys().forEach(key -> sources.add(isWorthInlining(key) ? key : null));
        } else if (plan instanceof Plan.Window window) {
            Exprs.columns(plan.input().types())
                    .forEach(column -> sources.add(window.partition().contains(column) ? column : null));
        } else if (plan instanceof Plan.Explode || (plan instanceof Plan.Sort sort && sort.limit() == Plan.UNLIMITED)) {
            sources.addAll(Exprs.columns(plan.input().types()));
        }
        return sources;
    }

    private static Plan.Window withRankLimit(Plan.Window window, List<Expr> conditions) {
        boolean onlyRanks = window.calls().stream()
                .allMatch(call -> call instanceof WindowCall.Position position
                        && (position.function() == WindowCall.Positional.ROW_NUMBER
                                || position.function() == WindowCall.Positional.RANK));
        Expr rank = new Expr.Column(window.input().types().size(), DataType.BIGINT);
        long limit = conditions.stream()
                .mapToLong(condition -> upperBound(rank, condition))
                .min()
                .orElse(Plan.UNLIMITED);
        return onlyRanks
                ? new Plan.Window(
                        window.input(), window.partition(), window.order(), window.calls(), Math.max(1, limit))
                : window;
    }

    private static long upperBound(Expr column, Expr condition) {
        if (condition instanceof Expr.Call call && Conditions.isComparison(call) && !call.is("<>")) {
            int side = call.operands().indexOf(column);
            boolean bounds = call.is("=") || call.function().name().startsWith(side == 0 ? "<" : ">");
            if (side >= 0
                    && bounds
                    && call.operands().get(1 - side) instanceof Expr.Literal literal
                    && literal.value() instanceof Long value) {
                return call.is("<") || call.is(">") ? Math.max(value, 1) - 1 : value;
            }
        }
        return Plan.UNLIMITED;
    }
}
