package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;

/** Values that are still in columns, and the slot of each. The slots ascend; where a value is NULL, it is missing here. */
@SuppressWarnings("ArrayRecordComponent")
record SlottedValues(Vector values, int[] slots) {
    static final SlottedValues NONE = new SlottedValues(JavaValues.toVector(DataType.VARIANT, List.of()), new int[0]);

    int count() {
        return values.size();
    }

    SlottedValues with(Vector others) {
        return new SlottedValues(others, slots);
    }

    /** Without the NULLs. */
    SlottedValues present() {
        Selection rows = Selection.where(values.nulls(), false, count());
        return new SlottedValues(values.gather(rows), rows.pick(slots));
    }

    /** The levels below an optional node that has these values. */
    Levels definedIn(Levels levels) {
        Selection rows = Selection.where(values.nulls(), false, count());
        return levels.defined(rows.pick(slots), rows.count());
    }

    /** The first value from {@code from} on whose slot is not before this one. */
    int before(int slot, int from) {
        int index = from;
        while (index < values.size() && slots[index] < slot) {
            index++;
        }
        return index;
    }
}
