package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.sort.SortLayout;
import dev.vaterite.runtime.sort.SortedRows;
import dev.vaterite.runtime.spill.SharedSplits;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Heap;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs {@link Plan.Window}: sorts the input, and gives splits that compute the calls as they are read. */
public final class Windowing {
    private static final int LEAST_SPLIT_ROWS = 4 * Batch.ROWS;
    private static final long BYTES_PER_CALL = 4L * Long.BYTES * Batch.ROWS;

    private final Plan.Window plan;
    private final QueryContext context;
    private final List<DataType> inputTypes;
    /** Where each expression is kept: the input's columns come first. */
    private final Map<Expr, Integer> columns = new LinkedHashMap<>();

    private Windowing(Plan.Window plan, QueryContext context) {
        this.plan = plan;
        this.context = context;
        this.inputTypes = plan.input().types();
        Stream.concat(
                        Exprs.columns(inputTypes).stream(),
                        plan.calls().stream().flatMap(call -> PreparedCall.operands(call).stream()))
                .filter(operand -> !(operand instanceof Expr.Literal))
                .forEach(operand -> columns.putIfAbsent(operand, columns.size()));
    }

    /** Reads all of the input. */
    public static Pipeline run(Plan.Window plan, Pipeline input, QueryContext context) {
        return new Windowing(plan, context).evaluate(input);
    }

    private Pipeline evaluate(Pipeline input) {
        List<Expr> kept = List.copyOf(columns.keySet());
        Pipeline extended = input.through(cursor -> {
            Projection computed = new Projection(kept.subList(inputTypes.size(), kept.size()), context);
            return cursor.flatMap(computed::append);
        });
        SortLayout layout = new SortLayout(Exprs.types(kept), plan.partition(), plan.order());
        WindowRows rows =
                WindowRows.of(SortedRows.of(extended, layout, Plan.UNLIMITED, rankLimit(), context), layout, context);
        FrameEdge.Ordering ordering = new FrameEdge.Ordering(
                plan.order(), layout.keyColumn(plan.partition().size()), rows.size());
        List<PreparedCall> calls = plan.calls().stream()
                .map(call -> new PreparedCall(call, ordering, newInput(rows)))
                .toList();
        List<Integer> cuts = cuts(rows);
        return SharedSplits.of(
                cuts.size() - 1, split -> open(rows, calls, cuts.get(split), cuts.get(split + 1)), () -> {
                    calls.forEach(PreparedCall::close);
                    rows.release().run();
                });
    }

    /** The plan's limit, if no call depends on the rows after it. */
    private long rankLimit() {
        return all(Set.of(
                        WindowCall.Positional.ROW_NUMBER, WindowCall.Positional.RANK, WindowCall.Positional.DENSE_RANK))
                ? plan.rankLimit()
                : Plan.UNLIMITED;
    }

    private boolean all(Set<WindowCall.Positional> functions) {
        return plan.calls().stream()
                .allMatch(call ->
                        call instanceof WindowCall.Position position && functions.contains(position.function()));
    }

    /** Where each split starts, and where the last ends. */
    private List<Integer> cuts(WindowRows rows) {
        int each = Math.max(LEAST_SPLIT_ROWS, rows.size() / 256);
        List<Integer> cuts = new ArrayList<>(List.of(0));
        BitSet allowed = plan.calls().stream().anyMatch(PreparedCall::needsWholePartitions)
                ? rows.partitionStarts()
                : rows.peerStarts();
        int cut = 0;
        while (cut < rows.size()) {
            cut = allowed.nextSetBit(cut + Math.min(each, rows.size() - cut));
            cuts.add(cut);
        }
        return cuts;
    }

    private WindowInput newInput(WindowRows rows) {
        return new WindowInput(columns, rows.readers().get(), context);
    }

    private BatchCursor open(WindowRows rows, List<PreparedCall> calls, int from, int to) {
        WindowInput input = newInput(rows);
        List<Runnable> cleanups = new ArrayList<>();
        List<Function<Places, Vector>> functions = eachWithRoom(calls, call -> call.open(input, cleanups));
        Places.Walk walk = new Places.Walk(rows, from, to, rankLimit(), !all(Set.of(WindowCall.Positional.ROW_NUMBER)));
        BatchCursor cursor = () -> {
            context.checkCancelled();
            Places places = walk.next();
            if (places.count == 0) {
                return null;
            }
            Batch results = Batch.of(places.count, eachWithRoom(functions, function -> function.apply(places)));
            return input.rows(inputTypes, places.positions, places.count).beside(results);
        };
        return cursor.closing(() -> cleanups.forEach(Runnable::run));
    }

    /** A call's buffers are small, but a statement may have thousands of calls. */
    private static <T, R> List<R> eachWithRoom(List<T> calls, Function<T, R> step) {
        return calls.stream()
                .map(call -> Heap.allocate(BYTES_PER_CALL, () -> step.apply(call)))
                .toList();
    }
}
