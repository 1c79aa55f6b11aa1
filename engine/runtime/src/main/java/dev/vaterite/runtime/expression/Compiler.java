package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.PerDictionary;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.pipeline.Slicer;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns expressions into evaluators. An expression that it meets twice is computed once for each batch. */
final class Compiler {
    private final QueryContext context;
    private final Slicer slicer;
    private final Map<Expr, Shared> compiled = new HashMap<>();

    Compiler(List<Expr> expressions, QueryContext context) {
        this.context = context;
        this.slicer = new Slicer(context, width(expressions));
    }

    /** What the evaluators must run under. */
    Slicer slicer() {
        return slicer;
    }

    /** The most vectors that are computed and held at once on the way to these. */
    private static int width(List<Expr> expressions) {
        int held = 0;
        int most = 0;
        for (Expr expression : expressions) {
            if (!(expression instanceof Expr.Column || expression instanceof Expr.Literal)) {
                List<Expr> operands = expression.operands();
                int inner = expression instanceof Expr.Junction
                        ? operands.stream()
                                .mapToInt(operand -> width(List.of(operand)))
                                .max()
                                .orElse(0)
                        : width(operands);
                most = Math.max(most, ++held + inner);
            }
        }
        return most;
    }

    /** An evaluator that does its own slicing. */
    Evaluator compileWhole(Expr expression) {
        Evaluator inner = compile(expression);
        return batch -> slicer.whole(batch, slice -> Batch.of(slice.size(), inner.evaluate(slice)))
                .column(0);
    }

    Evaluator compile(Expr expression) {
        if (expression instanceof Expr.Column column) {
            return batch -> slicer.load(batch, column.index());
        }
        if (expression instanceof Expr.Literal literal) {
            FlatVector value =
                    JavaValues.toConstant(literal.type(), literal.value(), 1).value();
            return batch -> new ConstantVector(value, batch.size());
        }
        Shared known = compiled.get(expression);
        if (known != null) {
            known.repeated = true;
            return known;
        }
        Shared shared = new Shared(compileOperation(expression));
        if (!expression.isVolatile()) {
            compiled.put(expression, shared);
        }
        return shared;
    }

    private Evaluator compileOperation(Expr expression) {
        List<Evaluator> operands =
                expression.operands().stream().map(this::compile).toList();
        if (expression instanceof Expr.Junction junction) {
            return new Junction(junction.decidedBy(), operands, Exprs.isCheap(junction));
        }
        if (expression instanceof Expr.Case) {
            return batch -> Branches.choose(expression.type(), operands, batch);
        }
        if (expression instanceof Expr.Attempt) {
            return batch -> Branches.attempt(operands, batch);
        }
        if (expression instanceof Expr.Coalesce) {
            return batch -> Branches.coalesce(expression.type(), operands, batch);
        }
        Kernel kernel = expression.isVolatile() ? kernel(expression) : new PerDictionary(kernel(expression));
        return batch -> {
            Vector[] arguments = new Vector[operands.size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = operands.get(i).evaluate(batch);
            }
            return kernel.apply(arguments, batch.size());
        };
    }

    private Kernel kernel(Expr expression) {
        if (expression instanceof Expr.Call call) {
            return call.function()
                    .binder()
                    .bind(Exprs.describe(call.operands()))
                    .newKernel()
                    .apply(context);
        }
        if (expression instanceof Expr.Cast cast) {
            return naming(cast.place(), Casts.kernel(cast.operand().type(), cast.type(), cast.lenient(), context));
        }
        if (expression instanceof Expr.Lookup lookup) {
            PathLookup path = new PathLookup(lookup.path());
            return (arguments, size) -> path.apply(arguments[0]);
        }
        if (expression instanceof Expr.Member member) {
            return (arguments, size) -> arguments[0].asRows().member(member.index());
        }
        throw new VateriteException(
                ErrorCode.INVALID_ARGUMENT,
                "parameter " + (((Expr.Parameter) expression).index() + 1) + " has no value");
    }

    private static Kernel naming(String place, Kernel cast) {
        if (place.isEmpty()) {
            return cast;
        }
        return (arguments, size) -> {
            try {
                return cast.apply(arguments, size);
            } catch (VateriteException e) {
                throw e.at(place);
            }
        };
    }

    private static final class Shared implements Evaluator {
        private final Evaluator evaluator;
        boolean repeated;
        private @Nullable Batch lastBatch;
        private @Nullable Vector lastResult;

        Shared(Evaluator evaluator) {
            this.evaluator = evaluator;
        }

        @Override
        public Vector evaluate(Batch batch) {
            if (!repeated) {
                return evaluator.evaluate(batch);
            }
            if (batch != lastBatch || lastResult == null) {
                lastResult = evaluator.evaluate(batch);
                lastBatch = batch;
            }
            return lastResult;
        }
    }
}
