package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Slicer;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import java.util.function.UnaryOperator;

/** Computes a list of expressions for each batch. */
public final class Projection implements UnaryOperator<Batch> {

    private final List<Evaluator> evaluators;
    private final Slicer slicer;

    public Projection(List<Expr> expressions, QueryContext context) {
        Compiler compiler = new Compiler(expressions, context);
        evaluators = expressions.stream().map(compiler::compile).toList();
        slicer = compiler.slicer();
    }

    /** The value of an expression that reads no column, as a vector of one row. */
    public static Vector constant(Expr expression, QueryContext context) {
        return new Compiler(List.of(), context).compile(expression).evaluate(Batch.of(1));
    }

    /** The results, loaded. The input stays whole. */
    @Override
    public Batch apply(Batch batch) {
        return slicer.whole(batch, this::compute);
    }

    public Vector[] evaluate(Batch batch) {
        return apply(batch).columns();
    }

    /** The input's columns and then the results: in one batch, unless they are large. The input may not be used again. */
    public BatchCursor append(Batch batch) {
        return slicer.slices(batch, slice -> slice.beside(compute(slice)));
    }

    private Batch compute(Batch batch) {
        Vector[] results = new Vector[evaluators.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = evaluators.get(i).evaluate(batch);
        }
        return Batch.of(batch.size(), results);
    }
}
