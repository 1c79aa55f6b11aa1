package dev.vaterite.runtime.expression;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;

/** One compiled expression. */
@FunctionalInterface
interface Evaluator {
    Vector evaluate(Batch batch);
}
