package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.Arrays;

/** One replaceable value of any type for each group. Choose rows of a batch, then {@link #keep} them all at once. */
final class ValueSlots {
    private static final int SMALLEST_TO_COMPACT = 1 << 16;

    private VectorBuilder values;
    /** Zero for none, a value's index plus one, or the complement of a chosen row. */
    private int[] slots = {};

    private int[] chosenGroups = new int[16];
    private int chosenCount;
    private int filledCount;
    private long compactAbove = SMALLEST_TO_COMPACT;

    ValueSlots(DataType type) {
        values = VectorBuilder.of(type, 0);
    }

    void resize(int capacity) {
        slots = Arrays.copyOf(slots, capacity);
    }

    boolean isEmpty(int group) {
        return slots[group] == 0;
    }

    void choose(int group, int row) {
        if (slots[group] >= 0) {
            if (chosenCount == chosenGroups.length) {
                chosenGroups = Arrays.copyOf(chosenGroups, 2 * chosenCount);
            }
            chosenGroups[chosenCount++] = group;
            filledCount += isEmpty(group) ? 1 : 0;
        }
        slots[group] = ~row;
    }

    /** Copies the row that each group chose last. */
    void keep(Vector source) {
        if (chosenCount == 0) {
            return;
        }
        int[] rows = new int[chosenCount];
        for (int i = 0; i < rows.length; i++) {
            rows[i] = ~slots[chosenGroups[i]];
            slots[chosenGroups[i]] = values.size() + i + 1;
        }
        chosenCount = 0;
        values.appendAll(source.gather(rows, rows.length));
        if (values.size() > filledCount && values.retainedBytes() > compactAbove) {
            compact();
        }
    }

    private void compact() {
        int[] live = new int[filledCount];
        int count = 0;
        for (int group = 0; group < slots.length; group++) {
            if (!isEmpty(group)) {
                live[count++] = slots[group] - 1;
                slots[group] = count;
            }
        }
        Vector survivors = values.build().gather(live, count);
        values = VectorBuilder.of(values.type(), count);
        values.appendAll(survivors);
        compactAbove = 3 * values.retainedBytes() + SMALLEST_TO_COMPACT;
    }

    /** NULL for a group that is empty. */
    Vector get(int[] groups, int count) {
        int[] indexes = new int[count];
        Arrays.setAll(indexes, i -> slots[groups[i]] - 1);
        return values.build().gatherOrNull(indexes, count);
    }

    long retainedBytes() {
        return 4L * slots.length + values.retainedBytes();
    }
}
