package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ArrayLengths;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Builds arrays by picking from a vector of elements, which are gathered once at the end and never copied one by one. */
final class Picks {
    /** The most elements in one batch's arrays. */
    private static final int MOST_ELEMENTS = 1 << 26;

    /** Picks the elements of one row's array. */
    @FunctionalInterface
    interface Picker {
        void pick(int row, Picks picks);
    }

    private int[] positions = new int[16];
    private int count;

    private Picks() {}

    /** Runs the picker on each row that is not NULL. */
    static ArrayVector build(DataType type, Vector elements, int size, boolean @Nullable [] nulls, Picker picker) {
        Picks picks = new Picks();
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            offsets[row] = picks.count;
            if (nulls == null || !nulls[row]) {
                picker.pick(row, picks);
            }
            lengths[row] = picks.count - offsets[row];
        }
        return new ArrayVector(type, size, offsets, lengths, elements.gather(picks.positions, picks.count), nulls);
    }

    static void checkCount(long elements) {
        if (elements > MOST_ELEMENTS) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "the arrays of one batch of rows would pass " + MOST_ELEMENTS + " elements");
        }
    }

    void add(int position) {
        if (count == positions.length) {
            checkCount(count + 1L);
            // The elements that are gathered take more than their positions.
            positions = Arrays.copyOf(positions, ArrayLengths.grown(count, count + 1L, 2 * Long.BYTES));
        }
        positions[count++] = position;
    }

    void addRange(int from, int length) {
        for (int i = 0; i < length; i++) {
            add(from + i);
        }
    }
}
