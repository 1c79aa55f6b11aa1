package dev.vaterite.runtime.library.scalar.compare;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.function.UnaryOperator;

/** Compares timestamps in nanoseconds, its first argument, with coarser ones that may lie beyond their range. */
final class TwoUnitComparison implements Kernel {
    private final Relation relation;
    private final UnaryOperator<Vector> toNanos;

    TwoUnitComparison(Relation relation, DataType nanos, DataType coarse, QueryContext context) {
        this.relation = relation;
        this.toNanos = Casts.function(coarse, nanos, true, context);
    }

    @Override
    public Vector apply(Vector[] pair, int size) {
        Vector converted = toNanos.apply(pair[1]);
        Vector compared = SameTypeComparison.compare(relation, pair[0], converted);
        Selection beyond = Selection.where(converted.nulls(), true, size);
        if (beyond.count() == 0) {
            return compared;
        }
        // A time beyond the range is on the same side of all times within it, 1970 among them.
        Vector epoch = new LongVector(
                pair[1].type(),
                beyond.count(),
                new long[beyond.count()],
                pair[0].gather(beyond).nulls());
        return Interleaving.replace(
                compared, beyond, SameTypeComparison.compare(relation, epoch, pair[1].gather(beyond)));
    }
}
