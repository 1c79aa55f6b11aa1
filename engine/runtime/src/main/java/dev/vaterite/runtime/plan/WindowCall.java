package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One function over a window. Its expressions are over the window's input. */
public sealed interface WindowCall extends Serializable {
    DataType type();

    Frame frame();

    WindowCall map(UnaryOperator<Expr> change);

    /** The functions that exist only over windows. */
    enum Positional {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE
    }

    /** Counts and offsets are BIGINT, and the default of LAG and LEAD has the type of the value. */
    record Position(Positional function, List<Expr> arguments, boolean ignoreNulls, Frame frame) implements WindowCall {
        @Override
        public DataType type() {
            return switch (function) {
                case ROW_NUMBER, RANK, DENSE_RANK, NTILE -> DataType.BIGINT;
                case PERCENT_RANK, CUME_DIST -> DataType.DOUBLE;
                case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE ->
                    arguments.get(0).type();
            };
        }

        @Override
        public WindowCall map(UnaryOperator<Expr> change) {
            return new Position(function, arguments.stream().map(change).toList(), ignoreNulls, frame.map(change));
        }
    }

    record Aggregation(AggregateCall call, Frame frame) implements WindowCall {
        @Override
        public DataType type() {
            return call.type();
        }

        @Override
        public WindowCall map(UnaryOperator<Expr> change) {
            return new Aggregation(call.map(change), frame.map(change));
        }
    }

    /** A ROWS frame, or else a RANGE frame. */
    record Frame(boolean rows, Bound start, Bound end) implements Serializable {
        public static final Frame DEFAULT =
                new Frame(false, new Bound(Edge.UNBOUNDED, null), new Bound(Edge.CURRENT_ROW, null));

        Frame map(UnaryOperator<Expr> change) {
            return new Frame(rows, start.map(change), end.map(change));
        }
    }

    enum Edge {
        UNBOUNDED,
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }

    /**
     * One end of a frame.
     *
     * @param value for PRECEDING and FOLLOWING. In ROWS it is a BIGINT count. In RANGE it is the ordering key's value at
     *     that end, such as {@code key - 5}, in the key's type
     */
    record Bound(Edge edge, @Nullable Expr value) implements Serializable {
        Bound map(UnaryOperator<Expr> change) {
            return value == null ? this : new Bound(edge, change.apply(value));
        }
    }
}
