package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.spill.Concatenation;
import dev.vaterite.runtime.spill.MemoryShare;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The right side of a join, or a part of it, in memory. Many threads may probe it. */
final class BuildTable {
    /** About what the index and the lists of rows will take, beside a second copy of the keys. */
    private static final int INDEX_BYTES_PER_ROW = 32;

    /** Fewer rows for each key are tried faster than they are sorted and searched. */
    private static final int LEAST_BANDED_ROWS = 6;

    private final JoinLayout layout;
    private final int size;
    /** Where the join pads left rows, a row of NULLs follows the others. */
    private final Batch rows;

    private final KeyIndex index;
    /** Where each key's rows start in {@link #members}. Null when a key's id is its row, or no row is ever asked for. */
    private final int @Nullable [] starts;

    private final int[] members;

    private final LongRange[] ranges;
    private final @Nullable BandIndex bands;
    /** Threads only ever set these, so they need no lock. */
    private final boolean[] matched;

    /** Takes the chunks out of their list. {@code memory} holds their {@link #bytesOf}, and then the table's true size. */
    BuildTable(JoinLayout layout, List<Batch> chunks, MemoryShare memory, QueryContext context) {
        this.layout = layout;
        size = chunks.stream().mapToInt(Batch::size).sum();
        List<DataType> types = layout.keptTypes();
        if (layout.kind() == JoinKind.LEFT || layout.kind() == JoinKind.FULL) {
            chunks.add(Batch.of(
                    1,
                    types.stream()
                            .map(type -> ConstantVector.ofNull(type, 1).value())
                            .toList()));
        }
        rows = Concatenation.drain(types, chunks, context);
        memory.set(rows.retainedBytes() + (long) Integer.BYTES * size);
        Vector[] keys = layout.rightKeys(rows);
        ranges = Arrays.stream(keys)
                .map(key -> key.type().storage() == Storage.LONG ? LongRange.of(key.asLongs()) : LongRange.EMPTY)
                .toArray(LongRange[]::new);
        index = KeyIndex.suiting(keys, ranges, size, memory);
        int[] ids = index.fill(keys, size, context);
        Band band = layout.band();
        bands = band == null || size / LEAST_BANDED_ROWS < Math.max(1, index.size())
                ? null
                : BandIndex.of(band, rows, size, context);
        boolean asksOnlyWhether =
                !layout.kind().outputsRight() && layout.plan().condition().equals(Expr.Literal.TRUE);
        starts = index.size() == size || asksOnlyWhether ? null : new int[index.size() + 1];
        members = new int[starts == null ? 0 : size];
        if (starts != null) {
            countMembers(ids, starts);
            context.checkCancelled();
            listMembers(ids, bands == null ? null : bands.order(context), starts);
            if (bands != null) {
                bands.arrange(members, starts);
            }
        }
        matched = new boolean[layout.kind().marksRight() ? size : 0];
        memory.set(rows.retainedBytes()
                + index.retainedBytes()
                + (2L * Integer.BYTES + (bands == null ? 0 : BandIndex.BYTES_PER_ROW)) * members.length
                + matched.length);
    }

    /** The memory that an owned chunk of kept rows will need. */
    static long bytesOf(Batch chunk, JoinLayout layout) {
        long keyBytes = Arrays.stream(layout.rightKeys(chunk))
                .mapToLong(Vector::retainedBytes)
                .sum();
        return Concatenation.bytes(chunk)
                + keyBytes
                + (long) (INDEX_BYTES_PER_ROW + (layout.band() == null ? 0 : BandIndex.BYTES_PER_ROW)) * chunk.size();
    }

    private void countMembers(int[] ids, int[] ends) {
        for (int id : ids) {
            ends[id]++;
        }
        for (int id = 1; id < ends.length; id++) {
            ends[id] += ends[id - 1];
        }
    }

    /** A counting sort, which fills each key's list from its end and so leaves its start. */
    private void listMembers(int[] ids, int @Nullable [] order, int[] ends) {
        for (int i = size - 1; i >= 0; i--) {
            int row = order == null ? i : order[i];
            members[--ends[ids[row]]] = row;
        }
    }

    /** What the left side may be told, if this is all of the right. */
    List<KeyHint> hints() {
        Vector[] keys = layout.rightKeys(rows);
        return layout.hints(key -> {
            if (layout.matchesNull(key, keys[key], size)) {
                return null;
            }
            if (ranges[key].isEmpty()) {
                return keys.length == 1 ? KeySet.foundBy(this::newFinder) : null;
            }
            return KeySet.of(keys[key].asLongs(), ranges[key], index.size());
        });
    }

    /** The number of rows, which is also the position of the row of NULLs. */
    int size() {
        return size;
    }

    boolean hasUniqueKeys() {
        return starts == null;
    }

    KeyIndex.Finder newFinder() {
        return size == 0 ? (keys, count, ids) -> Arrays.fill(ids, -1) : index.newFinder();
    }

    BandIndex.@Nullable Search newSearch(QueryContext context) {
        return bands == null ? null : bands.new Search(context);
    }

    /** Writes where the members of each key start and end. An absent key has none. */
    void locate(int[] ids, int[] from, int[] to) {
        for (int row = 0; row < from.length; row++) {
            int id = Math.max(0, ids[row]);
            from[row] = starts == null ? id : starts[id];
            to[row] = ids[row] < 0 ? from[row] : starts == null ? id + 1 : starts[id + 1];
        }
    }

    /** The rows that some members are. */
    int[] rowsOf(int[] positions, int count) {
        return starts == null ? positions : Gather.ints(members, positions, count);
    }

    void markRow(int row) {
        // Writing only once keeps the cache line shared between threads.
        if (!matched[row]) {
            matched[row] = true;
        }
    }

    /** Marks all rows of a key. Whoever marked its first row marks the rest, so this may not be mixed with markRow. */
    void markKey(int id) {
        if (starts == null) {
            markRow(id);
        } else if (!matched[members[starts[id]]]) {
            for (int position = starts[id]; position < starts[id + 1]; position++) {
                matched[members[position]] = true;
            }
        }
    }

    /** The right side's columns at some rows. Strings and variants stay ids into the table. */
    Batch gather(int[] positions, int count) {
        return Batch.lazy(count, layout.rightTypes().size(), (column, wanted) -> {
            Vector values = rows.column(column);
            if (values.size() == 1) {
                return new ConstantVector(values, wanted.count());
            }
            return pick(values, wanted.pick(positions), wanted.count());
        });
    }

    private static Vector pick(Vector values, int[] positions, int count) {
        if (values instanceof ShreddedVector leaf) {
            return new ShreddedVector(pick(leaf.typed(), positions, count), null);
        }
        return values instanceof BytesVector || values instanceof VariantVector
                ? new DictionaryVector(count, positions, values)
                : values.gather(positions, count);
    }

    /** The output that some of the rows give once all probing is done. */
    BatchCursor remainder(int from, int to) {
        JoinKind kind = layout.kind();
        BatchCursor all = BatchCursor.ofRange(from, kind.marksRight() ? to : from, (start, end) -> {
            boolean[] marks = Arrays.copyOfRange(matched, start, end);
            return gather(Selection.run(start, marks.length), marks.length)
                    .narrow(Selection.where(marks, kind == JoinKind.RIGHT_SEMI, marks.length));
        });
        return all.map(right -> kind.outputsLeft()
                ? Batch.ofNulls(layout.leftTypes(), right.size()).beside(right)
                : right);
    }
}
