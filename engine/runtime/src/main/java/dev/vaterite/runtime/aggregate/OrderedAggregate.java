package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.CancelCheck;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An aggregate with ORDER BY: it collects each group's rows as they come, and at the end feeds them in order. */
final class OrderedAggregate implements Accumulator {
    private final AggregateFunction.Bound function;
    private final List<SortKey> order;
    private final DataType rowType;
    private final Accumulator collected;
    private final QueryContext context;

    private OrderedAggregate(AggregateCall call, AggregateFunction.Bound collector, QueryContext context) {
        this.function = call.bound();
        this.order = call.order();
        this.rowType = collector.parameters().get(0);
        this.collected = collector.newAccumulator().apply(context);
        this.context = context;
    }

    /**
     * The same call without ORDER BY, whose arguments end with the ordering keys. DISTINCT rows arrive in an order that
     * the threads decide, so they are sorted even without keys.
     */
    static AggregateCall lower(AggregateCall call) {
        if ((call.order().isEmpty() && !call.distinct()) || !call.function().orderSensitive()) {
            return call;
        }
        List<Expr> arguments = Stream.concat(
                        call.arguments().stream(), call.order().stream().map(SortKey::expression))
                .toList();
        AggregateFunction ordered = new AggregateFunction(call.function().manual(), false, signature -> {
            DataType row = DataType.row(
                    signature.types().stream().map(type -> new Field("", type)).toList());
            AggregateFunction.Bound collector =
                    Functions.BUILTIN.aggregate("array_agg").binder().bind(Arguments.of(List.of(row)));
            return new AggregateFunction.Bound(
                    signature.types(),
                    call.bound().result(),
                    collector.state(),
                    context -> new OrderedAggregate(call, collector, context));
        });
        return AggregateCall.of(ordered, arguments, call.distinct(), call.filter(), List.of());
    }

    @Override
    public void grow(int groupCount) {
        collected.grow(groupCount);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        collected.add(groups, new Vector[] {new RowVector(rowType, size, List.of(arguments), null)}, size);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        collected.merge(groups, states, size);
    }

    @Override
    public Vector states(int[] groups, int count) {
        return collected.states(groups, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        ArrayVector lists = collected.results(groups, count).asArrays().packed();
        int total = lists.elements().size();
        int[] owners = new int[total];
        for (int group = 0; group < count; group++) {
            Arrays.fill(owners, lists.offsets()[group], lists.offsets()[group] + lists.lengths()[group], group);
        }
        Batch rows = Batch.of(total, lists.elements().asRows().members());
        int[] sorted = sort(rows.columns(), lists);
        Accumulator accumulator = function.newAccumulator().apply(context);
        accumulator.grow(count);
        accumulator.add(
                owners,
                Arrays.copyOf(
                        rows.gather(sorted, total).columns(),
                        function.parameters().size()),
                total);
        return accumulator.results(Selection.run(0, count), count);
    }

    /** Orders each group's rows. Ties go by the arguments, so that the order of arrival never shows. */
    private int[] sort(Vector[] columns, ArrayVector lists) {
        int argumentCount = function.parameters().size();
        List<Vector> keys = new ArrayList<>(List.of(columns));
        Collections.rotate(keys, -argumentCount);
        List<SortKey> directions = new ArrayList<>(order);
        directions.addAll(Collections.nCopies(argumentCount, new SortKey(Expr.Literal.TRUE, false, false)));
        BytesVector encoded = KeyEncoder.encode(
                directions, keys.toArray(new Vector[0]), lists.elements().size());

        Integer[] rows = IntStream.range(0, encoded.size()).boxed().toArray(Integer[]::new);
        CancelCheck cancel = new CancelCheck(context);
        for (int group = 0; group < lists.size(); group++) {
            Arrays.sort(rows, lists.offsets()[group], lists.offsets()[group] + lists.lengths()[group], (a, b) -> {
                cancel.step();
                return encoded.compare(a, encoded, b);
            });
        }
        return Arrays.stream(rows).mapToInt(Integer::intValue).toArray();
    }

    @Override
    public long retainedBytes() {
        return collected.retainedBytes();
    }
}
