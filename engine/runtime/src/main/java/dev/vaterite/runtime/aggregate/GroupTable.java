package dev.vaterite.runtime.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.hash.KeyTable;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Groups and their running states. A batch of states has the keys and then one state for each aggregate. */
final class GroupTable {
    private final @Nullable KeyTable keys;
    private final int keyCount;
    private final List<AggregateCall> calls;
    private final Accumulator[] accumulators;
    private int[] groups = {};

    GroupTable(Plan.Aggregate plan, QueryContext context) {
        keyCount = plan.keys().size();
        keys = keyCount == 0 ? null : new KeyTable(Exprs.types(plan.keys()));
        calls = plan.calls();
        accumulators = calls.stream()
                .map(call -> call.bound().newAccumulator().apply(context))
                .toArray(Accumulator[]::new);
        growAccumulators();
    }

    int size() {
        return keys == null ? 1 : keys.size();
    }

    long retainedBytes() {
        long bytes = keys == null ? 0 : keys.retainedBytes();
        for (Accumulator accumulator : accumulators) {
            bytes += accumulator.retainedBytes();
        }
        return bytes;
    }

    /** Each row's group, in an array that the next call reuses. */
    private int[] groupsOf(Vector[] keyColumns, int size) {
        if (groups.length < size) {
            groups = new int[size];
        }
        if (keys != null) {
            keys.insert(keyColumns, size, groups);
            growAccumulators();
        }
        return groups;
    }

    void add(Batch rows) {
        int[] rowGroups = groupsOf(keysOf(rows), rows.size());
        for (int call = 0; call < accumulators.length; call++) {
            Selection seen = calls.get(call).filter() instanceof Expr.Column filter
                    ? Selection.whereTrue(rows.column(filter.index()))
                    : Selection.all(rows.size());
            if (seen.count() > 0) {
                List<Expr> columns = calls.get(call).arguments();
                Vector[] arguments = new Vector[columns.size()];
                Arrays.setAll(
                        arguments,
                        i -> rows.column(((Expr.Column) columns.get(i)).index()).gather(seen));
                add(
                        call,
                        seen.isAll() ? rowGroups : Gather.ints(rowGroups, seen.positions(), seen.count()),
                        arguments,
                        seen.count());
            }
        }
    }

    private void add(int call, int[] rowGroups, Vector[] arguments, int size) {
        if (calls.get(call).phase().takesStates()) {
            accumulators[call].merge(rowGroups, arguments[0], size);
        } else if (keys == null) {
            accumulators[call].addToFirst(arguments, size);
        } else {
            accumulators[call].add(rowGroups, arguments, size);
        }
    }

    void merge(Batch states) {
        int[] rowGroups = groupsOf(keysOf(states), states.size());
        for (int call = 0; call < accumulators.length; call++) {
            accumulators[call].merge(rowGroups, states.column(keyCount + call), states.size());
        }
    }

    /** Merges the states whose keys are here, and gives the other rows. Once inserts have ended, many threads may call it. */
    Selection mergeKnown(Batch states) {
        int[] found = new int[states.size()];
        Objects.requireNonNull(keys).newProbe().find(keysOf(states), states.size(), found);
        boolean[] unknown = new boolean[states.size()];
        for (int row = 0; row < unknown.length; row++) {
            unknown[row] = found[row] < 0;
        }
        Selection known = Selection.where(unknown, false, unknown.length);
        int[] knownGroups = known.pick(found);
        for (int call = 0; call < accumulators.length && known.count() > 0; call++) {
            Vector others = states.take(keyCount + call, known);
            synchronized (this) {
                accumulators[call].merge(knownGroups, others, known.count());
            }
        }
        return Selection.where(unknown, true, unknown.length);
    }

    /** Whether merging states can take as much memory as the states themselves. */
    boolean collectsRows() {
        return Arrays.stream(accumulators).anyMatch(Accumulator::collectsRows);
    }

    /** Batches of rows and of states both start with the keys. */
    Vector[] keysOf(Batch batch) {
        Vector[] columns = new Vector[keyCount];
        Arrays.setAll(columns, batch::column);
        return columns;
    }

    BatchCursor states() {
        return rows(0, size(), Selection::run, true);
    }

    /** The states of some groups. Several sets may be read at once. */
    BatchCursor states(int[] ids) {
        return rows(ids, true);
    }

    Batch statesAtOnce(int[] ids) {
        return batch(ids, true);
    }

    /** Divides the groups by the top bits of their keys' hashes. */
    int[][] partition(int bits) {
        byte[] partitionOf = new byte[size()];
        int[] counts = new int[1 << bits];
        for (int from = 0; from < partitionOf.length; from += Batch.ROWS) {
            int count = Math.min(Batch.ROWS, partitionOf.length - from);
            long[] hashes = KeyHash.of(keysOf(statesAtOnce(Selection.run(from, count))), count);
            for (int i = 0; i < count; i++) {
                partitionOf[from + i] = (byte) (hashes[i] >>> -bits);
                counts[partitionOf[from + i]]++;
            }
        }
        int[][] members = new int[counts.length][];
        Arrays.setAll(members, partition -> new int[counts[partition]]);
        for (int id = partitionOf.length - 1; id >= 0; id--) {
            members[partitionOf[id]][--counts[partitionOf[id]]] = id;
        }
        return members;
    }

    /** The aggregation's output for a range of groups. Several ranges may be read at once. */
    BatchCursor results(int from, int to) {
        return rows(from, to, Selection::run, false);
    }

    BatchCursor results(int[] ids) {
        return rows(ids, false);
    }

    private BatchCursor rows(int[] ids, boolean states) {
        return rows(0, ids.length, (from, count) -> Arrays.copyOfRange(ids, from, from + count), states);
    }

    private BatchCursor rows(int from, int to, BiFunction<Integer, Integer, int[]> ids, boolean states) {
        return new BatchCursor() {
            private int next = from;

            @Override
            public @Nullable Batch next() {
                int count = Math.min(Batch.ROWS, to - next);
                next += count;
                return count == 0 ? null : batch(ids.apply(next - count, count), states);
            }
        };
    }

    private Batch batch(int[] ids, boolean states) {
        return Batch.lazy(
                ids.length,
                keyCount + accumulators.length,
                (column, rows) -> column < keyCount
                        ? Objects.requireNonNull(keys).key(column, rows.pick(ids), rows.count())
                        : aggregate(column - keyCount, rows.pick(ids), rows.count(), states));
    }

    private synchronized Vector aggregate(int call, int[] ids, int count, boolean states) {
        return states || calls.get(call).phase().givesStates()
                ? accumulators[call].states(ids, count)
                : accumulators[call].results(ids, count);
    }

    private void growAccumulators() {
        for (Accumulator accumulator : accumulators) {
            accumulator.grow(size());
        }
    }
}
