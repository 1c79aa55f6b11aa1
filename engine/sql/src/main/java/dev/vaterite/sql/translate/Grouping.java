package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.SourceText;
import dev.vaterite.sql.parser.Term;
import dev.vaterite.variant.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.calcite.util.ImmutableBitSet;

/** GROUP BY. Grouping sets are one aggregation, over a copy of each row for each set. */
final class Grouping {
    private final Symbols symbols;
    private final ExpressionList distinctKeys = new ExpressionList();
    private final List<Expr> keys = distinctKeys.expressions();
    private final List<ImmutableBitSet> sets;

    /** A call to GROUPING. */
    record Indicator(List<Expr> keys, Term term) {}

    Grouping(Translation translation, List<Expr> written, List<ImmutableBitSet> writtenSets) {
        symbols = translation.symbols;
        sets = Parts.map(
                writtenSets,
                set -> ImmutableBitSet.of(set.asList().stream()
                        .map(i -> distinctKeys.intern(written.get(i)))
                        .toList()));
    }

    /** The maps are by symbol. */
    Relation apply(Relation input, Map<Expr, AggregateCall> aggregates, Map<Expr, Indicator> indicators) {
        List<Expr> localKeys = Parts.map(keys, input::localize);
        List<AggregateCall> calls = aggregates.values().stream()
                .map(call -> call.map(input::localize))
                .toList();
        List<Expr> keySymbols = symbols.create(Exprs.types(keys));
        List<Expr> outputs = new ArrayList<>(keySymbols);
        Plan plan;
        if (sets.size() == 1 && indicators.isEmpty()) {
            plan = new Plan.Aggregate(input.plan(), localKeys, calls);
        } else {
            plan = expanded(input.plan(), localKeys, calls, List.copyOf(indicators.values()));
            outputs.add(symbols.create(DataType.BIGINT));
            outputs.addAll(indicators.keySet());
        }
        outputs.addAll(aggregates.keySet());
        return input.grouped(plan, new GroupKeys(distinctKeys, keySymbols), outputs);
    }

    /** Groups by the keys, the set's number and the indicators. What the aggregates read is computed alongside. */
    private Plan expanded(Plan input, List<Expr> localKeys, List<AggregateCall> calls, List<Indicator> indicators) {
        int keyCount = keys.size() + 1 + indicators.size();
        ExpressionList inputs = new ExpressionList();
        List<AggregateCall> moved = Parts.map(calls, call -> carry(call, inputs, keyCount));
        List<Expr> carried = inputs.expressions();
        List<List<Expr>> projections = new ArrayList<>();
        List<List<Expr>> blanks = new ArrayList<>();
        for (ImmutableBitSet set : sets) {
            List<Expr> row = new ArrayList<>();
            for (int i = 0; i < keys.size(); i++) {
                row.add(set.get(i) ? localKeys.get(i) : nothing(keys.get(i)));
            }
            row.add(Parts.bigint(projections.size()));
            indicators.forEach(indicator -> row.add(Parts.bigint(absentKeys(indicator, set))));
            projections.add(Parts.concat(row, carried));
            if (set.isEmpty()) {
                // The empty set has its row even without input, from a row that every aggregate's filter rejects.
                blanks.add(Parts.concat(row, Parts.map(carried, Grouping::nothing)));
            }
        }
        Plan rows = new Plan.Expand(input, projections);
        rows = blanks.isEmpty() ? rows : new Plan.Union(List.of(rows, new Plan.Values(rows.types(), blanks)));
        return new Plan.Aggregate(rows, Parts.columns(rows).subList(0, keyCount), moved);
    }

    /** The call over columns that are added to {@code carried}. Its arguments are computed only where its filter holds. */
    private static AggregateCall carry(AggregateCall call, ExpressionList carried, int offset) {
        UnaryOperator<Expr> column = value -> new Expr.Column(offset + carried.intern(value), value.type());
        UnaryOperator<Expr> argument = value -> value instanceof Expr.Literal
                ? value
                : column.apply(call.filter().equals(Expr.Literal.TRUE) ? value : Parts.onlyIf(call.filter(), value));
        return new AggregateCall(
                call.function(),
                call.signature(),
                Parts.map(call.arguments(), argument),
                call.distinct(),
                column.apply(call.filter()),
                Parts.map(call.order(), key -> key.map(argument)),
                call.phase());
    }

    private static Expr nothing(Expr like) {
        return new Expr.Literal(null, like.type());
    }

    private long absentKeys(Indicator indicator, ImmutableBitSet set) {
        long bits = 0;
        for (Expr key : indicator.keys()) {
            int index = distinctKeys.indexOf(key);
            if (index < 0) {
                throw SourceText.error(
                        ErrorCode.INVALID_QUERY,
                        indicator.term(),
                        "the arguments of GROUPING must be keys of GROUP BY");
            }
            bits = bits << 1 | (set.get(index) ? 0 : 1);
        }
        return bits;
    }
}
