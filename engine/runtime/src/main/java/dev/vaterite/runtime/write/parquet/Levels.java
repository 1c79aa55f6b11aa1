package dev.vaterite.runtime.write.parquet;

import org.jspecify.annotations.Nullable;

/**
 * The repetition and definition levels that some rows have down to one node of the schema. Each pair is a slot: a
 * place for a value of that node, or a mark that something above it is NULL or empty. The arrays are never changed.
 *
 * @param repetitions null outside every list
 */
@SuppressWarnings("ArrayRecordComponent")
record Levels(int rows, byte[] definitions, byte @Nullable [] repetitions) {
    static Levels ofRows(int rows) {
        return new Levels(rows, new byte[rows], null);
    }

    /** The levels below an optional node that has a value in the first {@code count} of these slots. */
    Levels defined(int[] slots, int count) {
        if (count == 0) {
            return this;
        }
        byte[] deeper = definitions.clone();
        for (int i = 0; i < count; i++) {
            deeper[slots[i]]++;
        }
        return new Levels(rows, deeper, repetitions);
    }

    /**
     * The levels below a repeated node of the given repetition level, where each of these slots, which ascend, has so
     * many elements. Fills {@code elementSlots} with the new slot of each element.
     */
    Levels repeated(int level, int[] slots, int[] lengths, int count, int[] elementSlots) {
        int total = definitions.length;
        for (int i = 0; i < count; i++) {
            total += Math.max(0, lengths[i] - 1);
        }
        byte[] deeper = new byte[total];
        byte[] starts = new byte[total];
        int list = 0;
        int element = 0;
        for (int slot = 0, next = 0; slot < definitions.length; slot++) {
            int length = list < count && slots[list] == slot ? lengths[list++] : 0;
            deeper[next] = definitions[slot];
            for (int i = 0; i < length; i++) {
                deeper[next + i] = (byte) (definitions[slot] + 1);
                starts[next + i] = (byte) level;
                elementSlots[element++] = next + i;
            }
            starts[next] = repetitions == null ? 0 : repetitions[slot];
            next += Math.max(1, length);
        }
        return new Levels(rows, deeper, starts);
    }
}
