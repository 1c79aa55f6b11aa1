package dev.vaterite.runtime.window;

import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Counts, sums, averages, minimums and maximums of numbers over frames that only move forward, in constant time for each frame.
 * A batch of frames that does not suit it goes to another method. One thread's.
 */
final class SlidingFrames implements FrameAggregation.Method {
    private static final Set<String> FUNCTIONS = Set.of("count", "sum", "avg", "min", "max");
    /** Every batch reads all the rows that its frames span. */
    private static final int MOST_ROWS_PER_FRAME = 32;

    private static final double LARGEST_EXACT_DOUBLE = 0x1p53;
    private static final double LARGEST_SUM = 0x1p62;

    private final String function;
    private final DataType type;
    private final WindowInput.Operand argument;
    private final FrameAggregation.Method otherwise;

    SlidingFrames(AggregateCall call, WindowInput input, FrameAggregation.Method otherwise) {
        this.function = call.function().name();
        this.type = call.type();
        this.argument = input.operand(
                call.arguments().isEmpty()
                        ? Expr.Literal.TRUE
                        : call.arguments().get(0));
        this.otherwise = otherwise;
    }

    static boolean suits(AggregateCall call) {
        String function = call.function().name();
        if (call.arguments().size() != 1
                || !FUNCTIONS.contains(function)
                || !call.filter().equals(Expr.Literal.TRUE)) {
            return function.equals("count")
                    && call.arguments().isEmpty()
                    && call.filter().equals(Expr.Literal.TRUE);
        }
        DataType argument = call.arguments().get(0).type();
        return switch (function) {
            case "sum", "avg" -> argument.kind().isNumber() && OrderedLongs.canHold(argument);
            default -> OrderedLongs.canHold(argument);
        };
    }

    @Override
    public Vector aggregate(Frames frames) {
        int first = frames.starts[0];
        int span = frames.ends[frames.count - 1] - first;
        if (span <= 0 || span > MOST_ROWS_PER_FRAME * frames.count || !frames.onlyMoveForward()) {
            return otherwise.aggregate(frames);
        }
        FlatVector values = argument.at(Selection.run(first, span), span).flat();
        SlidingFolds folds = new SlidingFolds(frames, span, values.nulls());
        long[] counts = folds.counts();
        if (function.equals("count")) {
            return new LongVector(type, frames.count, counts, null);
        }
        boolean[] empty = whereZero(counts);
        if (function.equals("min") || function.equals("max")) {
            int[] rows = folds.extremes(OrderedLongs.of(values), function.equals("min"));
            return values.gather(rows, frames.count).nullWhere(empty);
        }
        if (values instanceof DoubleVector doubles) {
            return ofDoubles(folds.sums(doubles.values()), counts, empty);
        }
        LongRange range = LongRange.of(values.asLongs());
        double largest = range.isEmpty() ? 0 : Math.max(-(double) range.min(), (double) range.max());
        boolean dividesExactly = function.equals("avg") && type.is(Kind.DECIMAL);
        long unit = dividesExactly
                ? (long) Math.pow(10, type.scale() - values.type().scale())
                : 1;
        double limit = type.storage() == Storage.DOUBLE ? LARGEST_EXACT_DOUBLE : LARGEST_SUM;
        if (Math.max(largest * span, Math.max(largest, span) * (double) unit) >= limit) {
            return otherwise.aggregate(frames);
        }
        long[] sums = folds.sums(values.asLongs().values());
        if (dividesExactly) {
            divide(sums, counts, unit);
        }
        Vector results = ofIntegers(sums, counts, empty);
        return results == null ? otherwise.aggregate(frames) : results;
    }

    /** Makes averages of sums, in smaller units, with halves rounded away from zero. */
    private static void divide(long[] sums, long[] counts, long unit) {
        for (int frame = 0; frame < sums.length; frame++) {
            long count = Math.max(1, counts[frame]);
            long rest = sums[frame] % count * unit;
            sums[frame] = sums[frame] / count * unit + (rest + Long.signum(rest) * (count / 2)) / count;
        }
    }

    private @Nullable Vector ofIntegers(long[] sums, long[] counts, boolean @Nullable [] empty) {
        if (type.storage() == Storage.DOUBLE) {
            double[] exact = new double[sums.length];
            Arrays.setAll(exact, frame -> (double) sums[frame]);
            return ofDoubles(exact, counts, empty);
        }
        return UnscaledLongs.toVector(type, sums, sums.length, empty);
    }

    private Vector ofDoubles(double[] sums, long[] counts, boolean @Nullable [] empty) {
        boolean averages = function.equals("avg");
        for (int frame = 0; averages && frame < sums.length; frame++) {
            sums[frame] /= (double) counts[frame];
        }
        return new DoubleVector(type, sums.length, sums, empty);
    }

    private static boolean @Nullable [] whereZero(long[] counts) {
        boolean[] zero = new boolean[counts.length];
        boolean any = false;
        for (int frame = 0; frame < zero.length; frame++) {
            zero[frame] = counts[frame] == 0;
            any |= zero[frame];
        }
        return any ? zero : null;
    }
}
