package dev.vaterite.runtime.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Positions in a dictionary. NULL is an entry like any other. Entries may repeat, and some may belong to no row.
 * Batches that share a dictionary hand over the same object, so work on its entries can be kept by identity.
 */
public final class DictionaryVector extends Vector {
    private final int[] ids;
    private final Vector dictionary;
    private @Nullable FlatVector flat;

    public DictionaryVector(int size, int[] ids, Vector dictionary) {
        super(dictionary.type, size);
        this.ids = ids;
        this.dictionary = dictionary;
    }

    /** The dictionary vector that alone decides a vector's values: itself, or the typed part of shredded variants. */
    public static @Nullable DictionaryVector behind(Vector vector) {
        Vector inner =
                vector instanceof ShreddedVector shredded && shredded.residual() == null ? shredded.typed() : vector;
        return inner instanceof DictionaryVector coded ? coded : null;
    }

    /** The same values in the encoding of the entries, which for shredded ones is cheaper than a flat vector. */
    public static Vector unwrap(Vector vector) {
        return vector instanceof DictionaryVector coded
                ? unwrap(coded.dictionary.gather(coded.ids, coded.size))
                : vector;
    }

    public int[] ids() {
        return ids;
    }

    public Vector dictionary() {
        return dictionary;
    }

    @Override
    public boolean isNull(int row) {
        return dictionary.isNull(ids[row]);
    }

    @Override
    public boolean @Nullable [] nulls() {
        boolean[] entries = dictionary.nulls();
        return entries == null ? null : Gather.booleans(entries, ids, size);
    }

    @Override
    public FlatVector flat() {
        if (flat == null) {
            // Entries that no row uses may be costly or damaged, so only a small dictionary is flattened whole.
            flat = (dictionary.size <= size ? dictionary.flat() : dictionary)
                    .gather(ids, size)
                    .flat();
        }
        return flat;
    }

    @Override
    public DictionaryVector gather(int[] positions, int count) {
        return new DictionaryVector(count, Gather.ints(ids, positions, count), dictionary);
    }

    @Override
    public Vector nullWhere(boolean @Nullable [] marked) {
        for (int row = 0; marked != null && row < size; row++) {
            if (marked[row] && !isNull(row)) {
                return dictionary.gather(ids, size).nullWhere(marked);
            }
        }
        return this;
    }

    @Override
    public Vector copy() {
        return dictionary.size <= size && dictionary.retainedBytes() <= 16L * size
                ? new DictionaryVector(size, Arrays.copyOf(ids, size), dictionary)
                : super.copy();
    }

    @Override
    public long retainedBytes() {
        return 4L * ids.length + dictionary.retainedBytes();
    }
}
