package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * One aggregate of a GROUP BY. Its expressions are over the aggregation's input.
 *
 * @param signature what the function was bound to, which the arguments no longer show in the final phase
 * @param filter the rows that it sees; {@link Expr.Literal#TRUE} for all
 */
public record AggregateCall(
        AggregateFunction function,
        Arguments signature,
        List<Expr> arguments,
        boolean distinct,
        Expr filter,
        List<SortKey> order,
        Phase phase)
        implements Serializable {
    /** An aggregate can be cut in two, with its states as a column in between. */
    public enum Phase {
        /** Rows to results. */
        WHOLE,
        /** Rows to states. */
        PARTIAL,
        /** States, the one argument, to results. */
        FINAL,
        /** States, the one argument, to states. */
        MERGE;

        public boolean takesStates() {
            return this == FINAL || this == MERGE;
        }

        public boolean givesStates() {
            return this == PARTIAL || this == MERGE;
        }
    }

    /** Binds a function to its arguments, casting them as it asks. */
    public static AggregateCall of(
            AggregateFunction function, List<Expr> arguments, boolean distinct, Expr filter, List<SortKey> order) {
        List<Expr> cast = Exprs.cast(
                arguments, function.binder().bind(Exprs.describe(arguments)).parameters());
        return new AggregateCall(function, Exprs.describe(cast), cast, distinct, filter, order, Phase.WHOLE);
    }

    public static AggregateCall of(AggregateFunction function, List<Expr> arguments) {
        return of(function, arguments, false, Expr.Literal.TRUE, List.of());
    }

    public AggregateFunction.Bound bound() {
        return function.binder().bind(signature);
    }

    /** The first half of this call. */
    public AggregateCall partial() {
        return new AggregateCall(
                function,
                signature,
                arguments,
                distinct,
                filter,
                order,
                phase.takesStates() ? Phase.MERGE : Phase.PARTIAL);
    }

    /** The second half of this call, over the column that holds the first half's states. */
    public AggregateCall finishing(int stateColumn) {
        List<Expr> state = List.of(new Expr.Column(stateColumn, bound().state()));
        return new AggregateCall(function, signature, state, false, Expr.Literal.TRUE, List.of(), Phase.FINAL);
    }

    /** Like {@link #finishing}, but it gives states if this call does. */
    public AggregateCall continuing(int stateColumn) {
        return phase.givesStates() ? finishing(stateColumn).partial() : finishing(stateColumn);
    }

    public DataType type() {
        return phase.givesStates() ? bound().state() : bound().result();
    }

    public AggregateCall map(UnaryOperator<Expr> change) {
        return new AggregateCall(
                function,
                signature,
                arguments.stream().map(change).toList(),
                distinct,
                change.apply(filter),
                order.stream().map(key -> key.map(change)).toList(),
                phase);
    }
}
