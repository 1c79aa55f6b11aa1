package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Heap;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** A chunk's dictionary. NULL is the entry after the stored ones. Thread-safe. */
final class Dictionary {
    private final int size;
    private volatile Vector entries;

    private Dictionary(int size, Vector entries) {
        this.size = size;
        this.entries = entries;
    }

    /** @param nullable whether the chunk is expected to hold NULLs. Without that entry, nobody need look for them */
    static Dictionary decode(Node.Leaf leaf, DictionaryPageHeader header, PageBytes page, boolean nullable) {
        int size = header.num_values;
        long leastBits = leaf.physical() == Type.BOOLEAN ? 1 : 8L * (leaf.width() == 0 ? Integer.BYTES : leaf.width());
        if (size < 0 || size == Integer.MAX_VALUE || size > 8L * page.remaining() / leastBits) {
            throw Failures.pageEndsEarly();
        }
        Heap.require(16L * size);
        Encoding encoding = header.encoding == Encoding.PLAIN_DICTIONARY ? Encoding.PLAIN : header.encoding;
        Vector stored = ValueDecoder.of(encoding, leaf, page)
                .read(Presence.first(size, nullable ? size + 1 : size), new IntArrays());
        return new Dictionary(size, leaf.conversion().apply(stored.flat(), leaf.type()));
    }

    /** The number of stored entries, which is also the id of NULL. */
    int size() {
        return size;
    }

    Vector entries(boolean needsNull) {
        Vector current = entries;
        if (needsNull && current.size() == size) {
            int[] positions = Selection.run(0, size + 1);
            positions[size] = -1;
            current = current.gatherOrNull(positions, positions.length);
            entries = current;
        }
        return current;
    }
}
