package dev.vaterite.runtime.window;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** One call over sorted rows, with whatever the threads that evaluate it share. */
final class PreparedCall implements AutoCloseable {
    private final WindowCall call;
    private final FrameEdge.Ordering ordering;
    private final CountedRows counted;
    private final StateTree tree;

    PreparedCall(WindowCall call, FrameEdge.Ordering ordering, WindowInput input) {
        this.call = call;
        this.ordering = ordering;
        this.counted = call instanceof WindowCall.Position position
                        && position.ignoreNulls()
                        && !position.arguments().isEmpty()
                ? CountedRows.notNull(input.operand(position.arguments().get(0)), ordering.size(), input.context())
                : CountedRows.ALL;
        this.tree = new StateTree(ordering.size(), input.context());
    }

    /** The expressions that a call reads. */
    static List<Expr> operands(WindowCall call) {
        List<Expr> operands = new ArrayList<>();
        if (call instanceof WindowCall.Aggregation aggregation) {
            operands.addAll(AggregateInput.operands(aggregation.call()));
            operands.add(aggregation.call().filter());
        } else {
            operands.addAll(((WindowCall.Position) call).arguments());
        }
        Stream.of(call.frame().start(), call.frame().end())
                .map(WindowCall.Bound::value)
                .filter(Objects::nonNull)
                .forEach(operands::add);
        return operands;
    }

    /** Whether a thread that began in the middle of a partition would have to read all the rows before. */
    static boolean needsWholePartitions(WindowCall call) {
        return call instanceof WindowCall.Aggregation && call.frame().start().edge() == WindowCall.Edge.UNBOUNDED;
    }

    /** Evaluates the batches of one split, in order. What must be closed after them is added to {@code cleanups}. */
    Function<Places, Vector> open(WindowInput input, List<Runnable> cleanups) {
        FrameEdge start = new FrameEdge(call.frame(), false, ordering, input);
        FrameEdge end = new FrameEdge(call.frame(), true, ordering, input);
        if (call instanceof WindowCall.Aggregation aggregation) {
            AggregateInput rows = new AggregateInput(aggregation.call(), input);
            cleanups.add(rows::close);
            FrameAggregation frames = new FrameAggregation(method(rows, input));
            return places -> frames.evaluate(start.locate(places), end.locate(places), places.count);
        }
        WindowCall.Position position = (WindowCall.Position) call;
        Navigation navigation = new Navigation(position, counted, input);
        return switch (position.function()) {
            case ROW_NUMBER -> Ranking::rowNumber;
            case RANK -> Ranking::rank;
            case DENSE_RANK -> Ranking::denseRank;
            case PERCENT_RANK -> Ranking::percentRank;
            case CUME_DIST -> Ranking::cumulativeDistribution;
            case NTILE ->
                places -> Ranking.tile(
                        places,
                        input.operand(position.arguments().get(0)).at(places).asLongs());
            case LAG -> places -> navigation.shift(places, -1);
            case LEAD -> places -> navigation.shift(places, 1);
            case FIRST_VALUE, NTH_VALUE ->
                places -> navigation.pick(places, start.locate(places), end.locate(places), 1);
            case LAST_VALUE -> places -> navigation.pick(places, start.locate(places), end.locate(places), -1);
        };
    }

    @Override
    public void close() {
        tree.close();
    }

    private FrameAggregation.Method method(AggregateInput rows, WindowInput input) {
        AggregateCall aggregate = rows.call();
        WindowCall.Frame frame = call.frame();
        boolean fromStart = frame.start().edge() == WindowCall.Edge.UNBOUNDED;
        Expr offset = frame.end().value();
        boolean toEnd = frame.end().edge() == WindowCall.Edge.UNBOUNDED
                || (!frame.rows() && ordering.keys().isEmpty());
        if (!aggregate.order().isEmpty() || (fromStart && toEnd)) {
            return new SeparateFrames(rows);
        }
        if (fromStart && (offset == null || (frame.rows() && offset instanceof Expr.Literal))) {
            return new RunningFrames(rows);
        }
        if (aggregate.distinct() || rows.collectsRows()) {
            return new SeparateFrames(rows);
        }
        return SlidingFrames.suits(aggregate)
                ? new SlidingFrames(aggregate, input, tree.method(rows))
                : tree.method(rows);
    }
}
