package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.Plans;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Forms of a cast or a call that give NULL for the values on which it fails. */
public final class Tolerance {
    private static final Trial NO_TRIAL = (runner, context) -> {};

    private Tolerance() {}

    /** Throws if the statement needs a value that an operation has failed on. */
    @FunctionalInterface
    public interface Trial extends Serializable {
        void run(Function<Plan, Pipeline> runner, QueryContext context);
    }

    /** The operation, with NULL where it fails. */
    public static Expr tried(Expr operation) {
        if (operation instanceof Expr.Cast cast && !cast.type().kind().isNested()) {
            return new Expr.Cast(cast.operand(), cast.type(), true, cast.place());
        }
        String name = operation instanceof Expr.Call call ? call.function().name() : "cast";
        return call("try " + name, new Binder(operation, NO_TRIAL));
    }

    /**
     * The operation, which at its first failure in an execution stands trial, and if that throws nothing goes on with NULLs.
     *
     * @param name tells it from other operations, and from the same one with another trial
     */
    public static Expr excused(Expr operation, String name, Trial trial) {
        return call(name, new Binder(operation, trial));
    }

    /** An expression with the operations that it had before they were made tolerant. */
    public static Expr original(Expr expression) {
        return expression.rewrite(
                node -> node instanceof Expr.Call call && call.function().binder() instanceof Binder binder
                        ? binder.operation.withOperands(call.operands())
                        : node);
    }

    /** The same plan, whose excused operations stand other trials. */
    public static Plan mapTrials(Plan plan, UnaryOperator<Trial> change) {
        return Plans.mapExpressions(
                plan,
                expression -> expression.rewrite(node -> node instanceof Expr.Call call
                                && call.function().binder() instanceof Binder binder
                                && binder.trial != NO_TRIAL
                        ? excused(binder.operation, call.function().name(), change.apply(binder.trial))
                                .withOperands(call.operands())
                        : node));
    }

    private static Expr call(String name, Binder binder) {
        Manual manual = new Manual(name, List.of(), "", "", "", "", "");
        return new Expr.Call(
                new ScalarFunction(manual, ScalarFunction.Volatility.STABLE, binder),
                binder.operation.operands(),
                binder.operation.type());
    }

    private static final class Binder implements ScalarFunction.Binder {
        private static final long serialVersionUID = 1;

        private final Expr operation;

        private final Trial trial;
        /** A plan outlives its executions, and may have several at once. */
        private transient @Nullable Map<QueryContext, Verdict> verdicts;

        Binder(Expr operation, Trial trial) {
            this.operation = operation;
            this.trial = trial;
        }

        @Override
        public ScalarFunction.Bound bind(Arguments arguments) {
            List<Expr> operands = operation.operands();
            List<Expr> columns = Exprs.columns(arguments.types());
            Expr overArguments = operation.withOperands(IntStream.range(0, operands.size())
                    .mapToObj(i -> operands.get(i) instanceof Expr.Literal ? operands.get(i) : columns.get(i))
                    .toList());
            return new ScalarFunction.Bound(
                    arguments.types(), operation.type(), context -> new Tolerant(overArguments, this, context));
        }

        synchronized Verdict verdict(QueryContext context) {
            if (verdicts == null) {
                verdicts = new WeakHashMap<>();
            }
            return verdicts.computeIfAbsent(context, unused -> new Verdict());
        }
    }

    /** The outcome of a trial, which one thread runs while the others wait. */
    private static final class Verdict {
        private boolean reached;
        private @Nullable VateriteException failure;

        synchronized void requireAcquittal(Trial trial, QueryContext context) {
            try {
                if (!reached) {
                    // A whole query is no part of the batch whose memory this thread is metering.
                    Heap.unmetered(() -> trial.run(query -> PlanRunner.run(query, context), context));
                }
            } catch (VateriteException e) {
                failure = e;
            }
            reached = true;
            if (failure != null) {
                throw failure;
            }
        }
    }

    private static final class Tolerant implements Kernel {
        private final Expr operation;
        private final Binder binder;
        private final QueryContext context;
        private Projection current;

        Tolerant(Expr operation, Binder binder, QueryContext context) {
            this.operation = operation;
            this.binder = binder;
            this.context = context;
            this.current = new Projection(List.of(operation), context);
        }

        @Override
        public Vector apply(Vector[] arguments, int size) {
            return evaluate(Batch.of(size, arguments));
        }

        private Vector evaluate(Batch rows) {
            try {
                return current.evaluate(rows)[0];
            } catch (VateriteException e) {
                if (!RowFilter.isAboutAValue(e)) {
                    throw e;
                }
            }
            context.checkCancelled();
            binder.verdict(context).requireAcquittal(binder.trial, context);
            if (tried(operation) instanceof Expr.Cast lenient) {
                current = new Projection(List.of(lenient), context);
                return current.evaluate(rows)[0];
            }
            int half = rows.size() / 2;
            return half == 0
                    ? ConstantVector.ofNull(operation.type(), rows.size())
                    : VectorBuilder.concat(
                            operation.type(),
                            List.of(evaluate(rows.slice(0, half)), evaluate(rows.slice(half, rows.size() - half))));
        }
    }
}
