package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import java.util.function.UnaryOperator;

/** Computes a list of expressions for each batch. */
public final class Projection implements UnaryOperator<Batch> {

    private final List<Evaluator> evaluators;

    public Projection(List<Expr> expressions, QueryContext context) {
        evaluators = expressions.stream().map(new Compiler(context)::compile).toList();
    }

    /** The value of an expression that reads no column, as a vector of one row. */
    public static Vector constant(Expr expression, QueryContext context) {
        return new Compiler(context).compile(expression).evaluate(Batch.of(1));
    }

    /** The results, loaded. The input stays whole. */
    @Override
    public Batch apply(Batch batch) {
        return Batch.of(batch.size(), evaluate(batch));
    }

    public Vector[] evaluate(Batch batch) {
        Vector[] results = new Vector[evaluators.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = evaluators.get(i).evaluate(batch);
        }
        return results;
    }
}
