package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.schema.Nesting;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;

/** The repetition and definition levels of one leaf's entries in one batch. They describe every node above the leaf. */
public final class Levels {
    /** Levels are kept in bytes and compared eight at a time, which needs each byte's top bit. */
    static final int HIGHEST = 127;

    private static final int PADDING = 64;
    private static final long MOST_ENTRIES = Math.min(Runtime.getRuntime().maxMemory() / 48, 1 << 30);

    private final Nesting leaf;
    private byte[] repetitions = new byte[0];
    private byte[] definitions = new byte[0];
    private int count;

    /** No definition level is below this. Where there are no NULLs, that spares looking at each. */
    private int floor;

    Levels(Nesting leaf) {
        this.leaf = leaf;
    }

    /** The array, or a longer copy of it, with room for this many levels and padding. */
    static byte[] withRoom(byte[] levels, long count) {
        if (count + PADDING <= levels.length) {
            return levels;
        }
        if (count > MOST_ENTRIES) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY, "the lists of one batch of rows are too long for the heap");
        }
        // Each entry is about to be decoded too.
        Heap.require(16 * count);
        return Arrays.copyOf(levels, (int) Math.max(count + PADDING, levels.length * 3L / 2));
    }

    void clear() {
        count = 0;
    }

    /** Appends entries, whose repetition levels start at {@code from}, and returns which of the leaf's new slots hold a value. */
    Presence append(int entries, HybridDecoder definitionLevels, byte[] repetitionLevels, int from) {
        int start = count;
        definitions = withRoom(definitions, (long) start + entries);
        int lowest = definitionLevels.read(definitions, start, entries);
        floor = start == 0 ? lowest : Math.min(floor, lowest);
        count += entries;
        Presence values = defined(leaf.present(), start, entries);
        if (!leaf.isRepeated()) {
            return values;
        }
        repetitions = withRoom(repetitions, count);
        System.arraycopy(repetitionLevels, from, repetitions, start, entries);
        return values.count() == entries ? values : values.among(defined(leaf.slot(), start, entries));
    }

    /** Which slots of a node above the leaf are not NULL. */
    public Presence presence(Nesting node) {
        Presence present = defined(node.present(), 0, count);
        return leaf.isRepeated() ? present.among(slots(node)) : present;
    }

    /** For each slot of a node, the first slot of a node further in that belongs to it; and then the number of those. */
    public int[] starts(Nesting outer, Nesting inner) {
        return slots(outer).starts(slots(inner));
    }

    private Presence defined(int level, int from, int entries) {
        return floor >= level ? Presence.first(entries, entries) : Presence.atLeast(level, definitions, from, entries);
    }

    /** Which entries start a slot of a node. */
    private Presence slots(Nesting node) {
        Presence existing = defined(node.slot(), 0, count);
        return node.repetition() == leaf.repetition()
                ? existing
                : existing.without(Presence.atLeast(node.repetition() + 1, repetitions, 0, count));
    }
}
