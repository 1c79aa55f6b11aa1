package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.aggregate.HashAggregation;
import dev.vaterite.runtime.aggregate.Lowering;
import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.join.HashJoin;
import dev.vaterite.runtime.join.KeyHint;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.sort.Sorting;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.runtime.window.WholePartitions;
import dev.vaterite.runtime.window.Windowing;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a plan into a pipeline. Blocking operators do their work here; the rest runs as the pipeline is read. */
public final class PlanRunner {
    private final QueryContext context;
    private final @Nullable Profile profile;
    private final SharedResults shared;
    private final Map<String, List<Batch>> lastRounds = new HashMap<>();

    private PlanRunner(Plan root, QueryContext context, @Nullable Profile profile) {
        this.context = context;
        this.profile = profile;
        this.shared = new SharedResults(root, context);
    }

    public static Pipeline run(Plan plan, QueryContext context) {
        return new PlanRunner(plan, context, null).start(plan);
    }

    /** Also records each operator's rows and time. */
    public static Pipeline run(Plan plan, QueryContext context, Profile profile) {
        return new PlanRunner(plan, context, profile).start(plan);
    }

    private Pipeline start(Plan plan) {
        return start(plan, Hints.NONE);
    }

    private Pipeline start(Plan plan, Hints hints) {
        context.checkCancelled();
        Supplier<Pipeline> starter =
                () -> shared.has(plan) ? shared.rows(plan, () -> operator(plan, Hints.NONE)) : operator(plan, hints);
        return profile == null ? starter.get() : profile.measure(plan, starter);
    }

    private Pipeline operator(Plan plan, Hints hints) {
        return plan instanceof Plan.Unary unary ? unary(unary, hints) : other(plan, hints);
    }

    private Pipeline other(Plan plan, Hints hints) {
        if (plan instanceof Plan.Scan scan) {
            return scan(scan, hints);
        }
        if (plan instanceof Plan.Values values) {
            return Pipeline.of(() -> BatchCursor.of(List.of(evaluate(values))));
        }
        if (plan instanceof Plan.Join join) {
            return join(join, hints);
        }
        if (plan instanceof Plan.Union union) {
            return new Pipeline(union.inputs().stream()
                    .flatMap(input -> start(input, hints).splits().stream())
                    .toList());
        }
        if (plan instanceof Plan.Recursion recursion) {
            Pipeline seed = start(recursion.seed());
            return Pipeline.of(() -> new RecursionCursor(recursion, seed, round -> step(recursion, round), context));
        }
        if (plan instanceof Plan.LastRound round) {
            return Pipeline.of(Objects.requireNonNull(lastRounds.get(round.name())), context);
        }
        throw new VateriteException(ErrorCode.UNSUPPORTED, plan.getClass().getSimpleName());
    }

    private Pipeline unary(Plan.Unary plan, Hints hints) {
        if (plan instanceof Plan.Filter filter) {
            return filtered(start(filter.input(), hints), List.of(filter.condition()));
        }
        if (plan instanceof Plan.Project project) {
            return start(project.input(), hints.below(project.expressions()))
                    .through(cursor -> cursor.flatMap(new LazyProjection(project.expressions(), context)));
        }
        if (plan instanceof Plan.Aggregate aggregate) {
            Plan.Aggregate plain = Lowering.lower(aggregate);
            Hints below = hints.belowGroups(plain.keys());
            Pipeline groups = HashAggregation.run(
                    plain, below.sift(start(plain.input(), below), KeyHint::isCostly, context), context);
            return below.all().isEmpty() ? groups : hints.enforce(groups, context);
        }
        if (plan instanceof Plan.Deferred) {
            return Deferral.run(() -> start(plan.input()), plan.input().types(), context);
        }
        Pipeline input = start(
                plan.input(),
                plan instanceof Plan.Explode
                        ? hints.below(Exprs.columns(plan.input().types()))
                        : Hints.NONE);
        if (plan instanceof Plan.Expand expand) {
            return input.through(cursor -> expanded(cursor, expand));
        }
        if (plan instanceof Plan.Explode explode) {
            return input.through(cursor -> cursor.flatMap(new Explosion(explode, context)));
        }
        if (plan instanceof Plan.Limit limit) {
            return input.limit(limit.offset(), limit.count(), context);
        }
        if (plan instanceof Plan.Window window) {
            return WholePartitions.suffice(window)
                    ? start(WholePartitions.asJoin(
                            window, shared.forTwoReaders(input, window.input().types())))
                    : Windowing.run(window, input, context);
        }
        if (plan instanceof Plan.Sort sort) {
            return Sorting.run(sort, input, context);
        }
        throw new VateriteException(ErrorCode.UNSUPPORTED, plan.getClass().getSimpleName());
    }

    private Pipeline join(Plan.Join join, Hints hints) {
        Hints left = hints.forLeft(join);
        Hints right = hints.forRight(join);
        Hints binding = join.kind().keepsUnmatchedLeft() && !right.all().isEmpty() ? left : Hints.NONE;
        return HashJoin.run(
                join,
                own -> binding.enforce(start(join.left(), left.and(own)), context),
                start(join.right(), right),
                context);
    }

    private Pipeline step(Plan.Recursion recursion, List<Batch> lastRound) {
        PlanRunner runner = new PlanRunner(recursion.step(), context, profile);
        runner.lastRounds.putAll(lastRounds);
        runner.lastRounds.put(recursion.name(), lastRound);
        return runner.start(recursion.step());
    }

    private Pipeline scan(Plan.Scan scan, Hints hints) {
        ScanRequest request = scan.request();
        List<Expr> skipBy = Stream.concat(request.filters().stream(), hints.conditions())
                .map(Exprs::exact)
                .map(Tolerance::original)
                .toList();
        List<Split> splits = scan.source().splits(new ScanRequest(request.columns(), skipBy), context);
        context.count(Counter.SPLITS_PLANNED, splits.size());
        Pipeline rows = new Pipeline(splits).through(cursor -> new ScanCursor(cursor, context));
        rows = hints.sift(rows, hint -> hint.isCheap() && hint.isSparse(), context);
        return hints.sift(filtered(rows, request.filters()), hint -> hint.isCheap() && !hint.isSparse(), context);
    }

    private Pipeline filtered(Pipeline input, List<Expr> conditions) {
        return conditions.isEmpty() ? input : input.through(cursor -> cursor.map(new RowFilter(conditions, context)));
    }

    private Batch evaluate(Plan.Values values) {
        List<VectorBuilder> columns = values.types().stream()
                .map(type -> VectorBuilder.of(type, values.rows().size()))
                .toList();
        for (List<Expr> row : values.rows()) {
            for (int i = 0; i < row.size(); i++) {
                columns.get(i).append(Projection.constant(row.get(i), context), 0);
            }
        }
        return Batch.of(
                values.rows().size(), columns.stream().map(VectorBuilder::build).toList());
    }

    private BatchCursor expanded(BatchCursor input, Plan.Expand expand) {
        List<Projection> projections = expand.projections().stream()
                .map(list -> new Projection(list, context))
                .toList();
        return input.flatMap(batch -> {
            Iterator<Projection> remaining = projections.iterator();
            return () -> remaining.hasNext() ? remaining.next().apply(batch) : null;
        });
    }
}
