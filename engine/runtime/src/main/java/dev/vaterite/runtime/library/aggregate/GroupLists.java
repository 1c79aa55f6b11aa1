package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ArrayLengths;
import java.util.Arrays;

/** A list of values for each group. The values lie in one vector in the order that they came, chained by group. */
final class GroupLists {
    private final VectorBuilder values;
    private int[] previous = {};
    private int[] last = {};
    private int[] lengths = {};

    GroupLists(DataType element) {
        values = VectorBuilder.of(element, 0);
    }

    void resize(int capacity) {
        last = Arrays.copyOf(last, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    /** Appends the selected rows, each to the list of {@code groups[row]}. */
    void append(int[] groups, Vector source, Selection rows) {
        int first = values.size();
        values.appendAll(source.gather(rows));
        if (values.size() > previous.length) {
            previous = Arrays.copyOf(previous, Math.max(values.size(), 2 * previous.length));
        }
        int[] positions = rows.positions();
        for (int i = 0; i < rows.count(); i++) {
            int group = groups[positions[i]];
            previous[first + i] = last[group];
            last[group] = first + i;
            lengths[group]++;
        }
    }

    /** The group of each element of some packed arrays. */
    static int[] spread(int[] groups, ArrayVector packed) {
        int[] spread = new int[packed.elements().size()];
        for (int row = 0; row < packed.size(); row++) {
            Arrays.fill(spread, packed.offsets()[row], packed.offsets()[row] + packed.lengths()[row], groups[row]);
        }
        return spread;
    }

    FlatVector values() {
        return values.build();
    }

    /** Some lists of indexes into {@link #values()}, one after another. */
    @SuppressWarnings("ArrayRecordComponent")
    record Indexes(int[] offsets, int[] lengths, int[] indexes) {
        ArrayVector over(Vector elements) {
            return new ArrayVector(DataType.array(elements.type()), offsets.length, offsets, lengths, elements, null);
        }
    }

    Indexes indexes(int[] groups, int count) {
        int[] counts = Gather.ints(lengths, groups, count);
        int[] offsets = new int[count];
        long total = 0;
        for (int i = 0; i < count; i++) {
            offsets[i] = (int) total;
            total += counts[i];
        }
        int[] indexes = new int[ArrayLengths.checked(total, Integer.BYTES)];
        for (int i = 0; i < count; i++) {
            int index = last[groups[i]];
            for (int place = counts[i] - 1; place >= 0; place--) {
                indexes[offsets[i] + place] = index;
                index = previous[index];
            }
        }
        return new Indexes(offsets, counts, indexes);
    }

    /** The lists themselves, none of which is NULL. */
    ArrayVector arrays(int[] groups, int count) {
        Indexes lists = indexes(groups, count);
        return lists.over(values().gather(lists.indexes(), lists.indexes().length));
    }

    long retainedBytes() {
        return values.retainedBytes() + 4L * previous.length + 8L * last.length;
    }
}
