package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Reservation;
import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.sort.Sorting;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an aggregate reads of the rows in some frames. One thread's. */
final class AggregateInput implements AutoCloseable {
    /** Like a batch in flight, states of this size are not counted. */
    private static final long UNCOUNTED_BYTES = 8 << 20;

    private final AggregateCall call;
    private final AggregateFunction.Bound bound;
    private final QueryContext context;
    private final WindowInput.@Nullable Operand filter;
    private final List<WindowInput.Operand> operands;
    private final Reservation memory;

    AggregateInput(AggregateCall call, WindowInput input) {
        this.call = call;
        this.bound = call.bound();
        this.context = input.context();
        this.filter = call.filter().equals(Expr.Literal.TRUE) ? null : input.operand(call.filter());
        this.operands = operands(call).stream().map(input::operand).toList();
        this.memory = context.reserve();
    }

    /** The arguments and then the keys of its own ORDER BY, made so that they cannot fail on a row that FILTER excludes. */
    static List<Expr> operands(AggregateCall call) {
        return Stream.concat(call.arguments().stream(), call.order().stream().map(SortKey::expression))
                .map(operand -> call.filter().equals(Expr.Literal.TRUE)
                                || operand.operands().isEmpty()
                        ? operand
                        : new Expr.Case(List.of(call.filter(), operand, new Expr.Literal(null, operand.type()))))
                .toList();
    }

    boolean collectsRows() {
        return newGroups(0).accumulator.collectsRows();
    }

    AggregateCall call() {
        return call;
    }

    QueryContext context() {
        return context;
    }

    /** Accounts for states and results, which cannot spill. */
    void hold(long bytes) {
        memory.resize(
                Math.max(0, bytes - UNCOUNTED_BYTES),
                "the window function " + call.function().name());
    }

    Groups newGroups(int count) {
        Accumulator accumulator = bound.newAccumulator().apply(context);
        accumulator.grow(count);
        return new Groups(accumulator);
    }

    @Override
    public void close() {
        memory.close();
    }

    /** The frames' rows that pass the filter, as their group and then the operands. */
    private BatchCursor read(Frames frames) {
        long total = 0;
        for (int frame = 0; frame < frames.count; frame++) {
            total += frames.ends[frame] - frames.starts[frame];
        }
        return new Reading(frames, total);
    }

    private Batch rowsAt(long[] groups, int[] positions) {
        int size = positions.length;
        Batch rows = Batch.lazy(
                size,
                1 + operands.size(),
                (column, wanted) -> column == 0
                        ? new LongVector(DataType.BIGINT, size, groups, null).gather(wanted)
                        : operands.get(column - 1).at(positions, wanted));
        return filter == null ? rows : rows.narrow(Selection.whereTrue(filter.at(positions, size)));
    }

    private final class Reading implements BatchCursor {
        private final Frames frames;
        private long left;
        private int frame = -1;
        private int position;
        private int end;

        Reading(Frames frames, long total) {
            this.frames = frames;
            this.left = total;
        }

        @Override
        public @Nullable Batch next() {
            while (left > 0) {
                context.checkCancelled();
                int[] positions = new int[(int) Math.min(Batch.ROWS, left)];
                long[] groups = new long[positions.length];
                for (int i = 0; i < positions.length; i++) {
                    while (position == end) {
                        position = frames.starts[++frame];
                        end = frames.ends[frame];
                    }
                    groups[i] = frames.groups[frame];
                    positions[i] = position++;
                }
                left -= positions.length;
                Batch rows = rowsAt(groups, positions);
                if (rows.size() > 0) {
                    return rows;
                }
            }
            return null;
        }
    }

    /** The states of some groups, and for DISTINCT the arguments that each has seen. */
    final class Groups {
        final Accumulator accumulator;
        private final @Nullable KeyTable seen;

        private Groups(Accumulator accumulator) {
            this.accumulator = accumulator;
            this.seen = call.distinct()
                    ? new KeyTable(types().subList(0, 1 + call.arguments().size()))
                    : null;
        }

        /** Adds the rows of each frame to its group, in the aggregate's own order if it has one. */
        void add(Frames frames) {
            Pipeline.drain(call.order().isEmpty() ? read(frames) : sorted(frames), context, this::addRows);
        }

        private BatchCursor sorted(Frames frames) {
            List<DataType> types = types();
            List<SortKey> keys = new ArrayList<>();
            for (SortKey key : call.order()) {
                int column = 1 + call.arguments().size() + keys.size();
                keys.add(key.map(expression -> new Expr.Column(column, expression.type())));
            }
            Plan.Sort sort = new Plan.Sort(new Plan.Values(types, List.of()), keys, Plan.UNLIMITED);
            return Sorting.run(sort, Pipeline.of(() -> read(frames)), context).inSequence();
        }

        private void addRows(Batch batch) {
            Batch all = batch.firstColumns(1 + call.arguments().size());
            Batch rows = seen == null ? all : all.narrow(seen.insertUnseen(all.columns(), all.size()));
            Vector[] columns = rows.columns();
            long[] wide = columns[0].asLongs().values();
            int[] groups = new int[rows.size()];
            for (int i = 0; i < groups.length; i++) {
                groups[i] = (int) wide[i];
            }
            accumulator.add(groups, Arrays.copyOfRange(columns, 1, columns.length), groups.length);
            hold(retainedBytes());
        }

        long retainedBytes() {
            return accumulator.retainedBytes() + (seen == null ? 0 : seen.retainedBytes());
        }

        private List<DataType> types() {
            return Stream.concat(
                            Stream.of(DataType.BIGINT), operands(call).stream().map(Expr::type))
                    .toList();
        }
    }
}
