package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.variant.ByteSink;
import java.util.Arrays;

/** The values that some variants have at one path: for each, its slot, its variant's row, and its bytes. */
final class Occurrences {
    private static final int[] NONE = {};

    /** A scalar needs no dictionary, and so no row. */
    private static final int NO_ROW = -1;

    int count;
    int[] slots = NONE;
    int[] rows = NONE;
    int[] positions = NONE;
    int[] lengths = NONE;

    void add(int slot, int row, int position, int length) {
        if (count == slots.length) {
            reserve(Math.max(16, 2 * count));
        }
        slots[count] = slot;
        rows[count] = row;
        positions[count] = position;
        lengths[count++] = length;
    }

    void addFrom(Occurrences other, int index) {
        add(other.slots[index], other.rows[index], other.positions[index], other.lengths[index]);
    }

    /** Lists some values and some scalars in the order of their slots, and returns an array that holds them all. */
    byte[] join(byte[] bytes, Occurrences values, SlottedValues scalars) {
        BytesVector encoded = scalars.values().asVariants().values();
        ByteSink all = new ByteSink();
        for (int value = 0, scalar = 0; value < values.count || scalar < scalars.count(); ) {
            if (scalar == scalars.count() || value < values.count && values.slots[value] < scalars.slots()[scalar]) {
                add(values.slots[value], values.rows[value], all.size(), values.lengths[value]);
                all.append(bytes, values.positions[value], values.lengths[value]);
                value++;
            } else {
                add(scalars.slots()[scalar], NO_ROW, all.size(), encoded.lengths()[scalar]);
                all.append(encoded.data(), encoded.offsets()[scalar], encoded.lengths()[scalar]);
                scalar++;
            }
        }
        return all.bytes();
    }

    private void reserve(int capacity) {
        slots = Arrays.copyOf(slots, capacity);
        rows = Arrays.copyOf(rows, capacity);
        positions = Arrays.copyOf(positions, capacity);
        lengths = Arrays.copyOf(lengths, capacity);
    }

    /** Empties the list, and keeps its arrays unless a huge document made them. */
    void clear() {
        count = 0;
        if (slots.length > 1 << 14) {
            reserve(0);
        }
    }

    /** The values as slices of the array that they lie in, until the list is cleared. */
    BytesVector slices(byte[] bytes) {
        return new BytesVector(DataType.VARBINARY, count, bytes, positions, lengths, null);
    }
}
