package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.SmallObjects;
import java.nio.ByteBuffer;

/** The values of a vector as bytes that are equal and ordered as the values are. NULL is a value, and the greatest. */
final class Keys {
    private static final int ENTRY_BYTES = 100;

    private final SmallObjects entries = new SmallObjects();
    private final BytesVector keys;

    Keys(Vector values) {
        keys = KeyEncoder.encode(new Vector[] {values}, values.size());
    }

    int size() {
        return keys.size();
    }

    int compare(int position, Keys other, int otherPosition) {
        return keys.compare(position, other.keys, otherPosition);
    }

    /** The first position in a row of these arrays whose key is the same as that row's in {@code wanted}, or -1. */
    int find(ArrayVector arrays, int row, Keys wanted) {
        for (int i = arrays.offsets()[row]; i < arrays.offsets()[row] + arrays.lengths()[row]; i++) {
            if (compare(i, wanted, row) == 0) {
                return i;
            }
        }
        return -1;
    }

    /** A key for a hash set. */
    ByteBuffer get(int position) {
        entries.add(ENTRY_BYTES);
        return ByteBuffer.wrap(keys.data(), keys.offsets()[position], keys.lengths()[position]);
    }
}
