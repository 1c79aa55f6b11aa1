package dev.vaterite.spark;

import dev.vaterite.runtime.aggregate.Lowering;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.operator.Deferral;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.Twins;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Cuts a plan into tasks: plans whose rows, one task's after another's, are those of the whole. As in {@link PlanRunner},
 * what lies below a blocking operator runs at once, so each choice is made on measured sizes and not on estimates.
 */
final class Cutter {
    private static final int SAMPLES_PER_PARTITION = 200;

    private final Jobs jobs;
    private final Sizes sizes;

    /** For each of the {@link Twins}, the first that equals it; and for that, once it has run, the tasks that read its rows. */
    private final IdentityHashMap<Plan, Plan> firstTwins = new IdentityHashMap<>();

    private final IdentityHashMap<Plan, List<Plan>> stored = new IdentityHashMap<>();

    private Cutter(Plan root, Jobs jobs) {
        Twins.forEachRepeat(root, (first, repeat) -> {
            firstTwins.put(first, first);
            firstTwins.put(repeat, first);
        });
        this.jobs = jobs;
        this.sizes = jobs.sizes();
    }

    /** At least one task. */
    static List<Plan> tasks(Plan plan, Jobs jobs) {
        Plan adopted = jobs.trials().adopt(plan);
        return new Cutter(adopted, jobs).cut(adopted);
    }

    private List<Plan> cut(Plan plan) {
        jobs.context().checkCancelled();
        Plan first = firstTwins.get(plan);
        if (first == null) {
            return cutOperator(plan);
        }
        List<Plan> readers = stored.get(first);
        if (readers == null) {
            readers = Shuffle.write(cutOperator(first), Routing.InOrder.TOGETHER, jobs)
                    .pages();
            stored.put(first, readers);
        }
        return readers;
    }

    private List<Plan> cutOperator(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return scan(scan);
        }
        if (plan instanceof Plan.Join join) {
            return join(join);
        }
        if (plan instanceof Plan.Union union) {
            return union(union);
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            return aggregate(Lowering.lower(aggregate));
        }
        if (plan instanceof Plan.Deferred deferred) {
            return List.of(deferred(deferred));
        }
        // What is left is a constant or a recursion, whose rounds are too many and too small to be jobs.
        return plan instanceof Plan.Unary unary ? unary(unary, cut(unary.input())) : List.of(plan);
    }

    private List<Plan> scan(Plan.Scan scan) {
        List<Plan> tasks = scan.source().divide(scan.request(), sizes::scanBytes, jobs.context()).stream()
                .<Plan>map(part -> new Plan.Scan(part, scan.request()))
                .toList();
        return tasks.isEmpty() ? noRows(scan) : tasks;
    }

    private List<Plan> union(Plan.Union union) {
        List<List<Plan>> inputs = union.inputs().stream().map(this::cut).toList();
        List<Plan> tasks = inputs.stream().flatMap(List::stream).toList();
        return inputs.stream().allMatch(Exchanged::suitDriver) ? List.of(new Plan.Union(tasks)) : tasks;
    }

    private Plan deferred(Plan.Deferred plan) {
        Pipeline row = Deferral.run(
                () -> Gathered.fetch(cut(plan.input()), jobs), plan.input().types(), jobs.context());
        return Held.upTo(Long.MAX_VALUE, plan.types(), row).orElseThrow().scan();
    }

    private List<Plan> unary(Plan.Unary plan, List<Plan> input) {
        if (input.size() == 1
                || plan instanceof Plan.Filter
                || plan instanceof Plan.Project
                || plan instanceof Plan.Expand
                || plan instanceof Plan.Explode) {
            return over(plan, input);
        }
        if (plan instanceof Plan.Limit limit && limit.count() < Plan.UNLIMITED - limit.offset()) {
            return overAll(limit, over(new Plan.Limit(limit.input(), 0, limit.offset() + limit.count()), input));
        }
        if (plan instanceof Plan.Sort sort) {
            return sort.limit() == Plan.UNLIMITED ? sort(sort, input) : overAll(sort, over(sort, input));
        }
        if (plan instanceof Plan.Window window && canRoute(window.partition())) {
            return over(window, shuffle(input, byHash(window.partition(), input.size()), true));
        }
        return overAll(plan, input);
    }

    /** Each task groups its own rows, and then the states of a group meet. */
    private List<Plan> aggregate(Plan.Aggregate plan) {
        List<Plan> input = cut(plan.input());
        if (input.size() == 1) {
            return over(plan, input);
        }
        List<AggregateCall> calls = plan.calls();
        Plan partial = new Plan.Aggregate(
                plan.input(),
                plan.keys(),
                calls.stream().map(AggregateCall::partial).toList());
        List<Expr> keys = Exprs.columns(Exprs.types(plan.keys()));
        Plan merged = new Plan.Aggregate(
                partial,
                keys,
                IntStream.range(0, calls.size())
                        .mapToObj(i -> calls.get(i).continuing(keys.size() + i))
                        .toList());
        boolean ordered = calls.stream().anyMatch(call -> call.function().orderSensitive());
        return keys.isEmpty()
                ? overAll(merged, over(partial, input))
                : over(merged, shuffle(over(partial, input), byHash(keys, input.size()), ordered));
    }

    /** Each task sorts a range of the keys. The ranges come from a sample, for which the input runs once more. */
    private List<Plan> sort(Plan.Sort plan, List<Plan> input) {
        List<Expr> keys = plan.keys().stream().map(SortKey::expression).toList();
        if (!canRoute(keys)) {
            return overAll(plan, input);
        }
        Optional<Held> few = Held.upTo(sizes.smallBytes(), input, jobs);
        if (few.isPresent()) {
            return over(plan, List.of(few.get().scan()));
        }
        int partitions = sizes.partitions(input.size());
        Expr lot = Exprs.call(Functions.BUILTIN.scalar("random"), List.of());
        Plan lots = new Plan.Project(
                plan.input(), Stream.concat(keys.stream(), Stream.of(lot)).toList());
        SortKey byLot = new SortKey(new Expr.Column(keys.size(), lot.type()), false, false);
        List<Plan> sample = unary(
                new Plan.Sort(lots, List.of(byLot), (long) SAMPLES_PER_PARTITION * partitions), over(lots, input));
        Routing ranges = Routing.ByRange.of(plan.keys(), partitions, Gathered.fetch(sample, jobs), jobs.context());
        return over(plan, shuffle(input, ranges, true));
    }

    private List<Plan> join(Plan.Join plan) {
        List<Plan> right = cut(plan.right());
        Held small = Held.upTo(sizes.broadcastBytes(), right, jobs).orElse(null);
        if (small != null && small.blocks().isEmpty() && !plan.kind().keepsUnmatchedLeft()) {
            return noRows(plan);
        }
        right = small == null ? right : List.of(small.scan());
        List<Plan> left = cut(plan.left());
        if (left.size() == 1 && right.size() == 1) {
            return List.of(over(plan, left.get(0), right.get(0)));
        }
        List<Expr> leftKeys = plan.keys().stream().map(JoinKey::left).toList();
        List<Expr> rightKeys = plan.keys().stream().map(JoinKey::right).toList();
        boolean routable = canRoute(leftKeys) && canRoute(rightKeys);
        // Only a task that sees all left rows knows that a right row has no match.
        if (!plan.kind().marksRight() && (small != null || !routable)) {
            Plan everywhere = (small == null ? new Gathered(right, jobs) : small).scan();
            return left.stream().map(task -> over(plan, task, everywhere)).toList();
        }
        if (!routable) {
            return List.of(over(plan, Gathered.of(left, jobs), Gathered.of(right, jobs)));
        }
        int writers = left.size() + right.size();
        Shuffle rightRows = Shuffle.write(right, byHash(rightKeys, writers), jobs);
        if (rightRows.bytes() == 0 && !plan.kind().keepsUnmatchedLeft()) {
            return noRows(plan);
        }
        Shuffle leftRows = Shuffle.write(left, byHash(leftKeys, writers), jobs);
        boolean divided = leftRows.bytes() + rightRows.bytes() > sizes.smallBytes();
        List<Plan> lefts = leftRows.read(divided, false);
        List<Plan> rights = rightRows.read(divided, false);
        return IntStream.range(0, lefts.size())
                .mapToObj(i -> over(plan, lefts.get(i), rights.get(i)))
                .toList();
    }

    /** A key is computed to route a row, and again by the operator. */
    private static boolean canRoute(List<Expr> keys) {
        return !keys.isEmpty() && keys.stream().noneMatch(Expr::isVolatile);
    }

    private Routing byHash(List<Expr> keys, int writers) {
        return new Routing.ByHash(keys, sizes.partitions(writers));
    }

    private List<Plan> shuffle(List<Plan> tasks, Routing routing, boolean ordered) {
        Shuffle shuffle = Shuffle.write(tasks, routing, jobs);
        return shuffle.read(shuffle.bytes() > sizes.smallBytes(), ordered);
    }

    /** The operator in each task. */
    private static List<Plan> over(Plan operator, List<Plan> tasks) {
        return tasks.stream()
                .map(task -> Plans.mapInputs(operator, unused -> task))
                .toList();
    }

    private static Plan over(Plan.Join join, Plan left, Plan right) {
        return Plans.copy(join, List.of(left, right), UnaryOperator.identity());
    }

    /** The operator in one place, over the rows of all tasks. */
    private List<Plan> overAll(Plan operator, List<Plan> tasks) {
        return over(operator, List.of(Gathered.of(tasks, jobs)));
    }

    private static List<Plan> noRows(Plan plan) {
        return List.of(new Plan.Values(plan.types(), List.of()));
    }
}
