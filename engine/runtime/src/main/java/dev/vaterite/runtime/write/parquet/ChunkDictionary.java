package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.hash.BytesTable;
import dev.vaterite.variant.ByteSink;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary of one column chunk. It is dropped unused if the first values hardly repeat, and takes no more pages
 * once it is large or later values stop repeating.
 */
final class ChunkDictionary {
    private static final int MAX_BYTES = 4 << 20;
    private static final int CHECK_EVERY = 2048;
    private static final int LONG_VALUE = 32;

    /** Chance repeats grow with the square of the count, so few are expected early. By this count an eighth are. */
    private static final int SETTLED_COUNT = 1 << 15;

    private final Type type;
    private BytesTable entries = new BytesTable();
    private boolean open;
    private boolean used;
    private long seen;

    ChunkDictionary(Type type) {
        this.type = type;
        this.open = type != Type.BOOLEAN;
    }

    /** Appends a page's values as ids and returns these, unless the values are better off without the dictionary. */
    int @Nullable [] tryEncode(PageValues values, PageEncoder encoder, ByteSink out) {
        int[] ids = open && values.size() <= MAX_BYTES ? lookUp(values) : null;
        if (ids != null) {
            int start = out.size();
            encoder.appendIds(ids, entries.count() - 1, out);
            if (used || paysOff(out.size() - start, values, encoder, out)) {
                used = true;
                open = entries.start(entries.count()) < MAX_BYTES;
                return ids;
            }
            out.setSize(start);
        }
        open = false;
        entries = used ? entries : new BytesTable();
        return null;
    }

    private int @Nullable [] lookUp(PageValues values) {
        int[] ids = new int[values.count()];
        byte[] bytes = values.bytes();
        for (int from = 0; from < ids.length; from += CHECK_EVERY) {
            int to = Math.min(ids.length, from + CHECK_EVERY);
            for (int i = from; i < to; i++) {
                int offset = values.offset(i);
                int length = values.offset(i + 1) - offset;
                // A long value is compared much sooner than it is hashed, and often comes again at once.
                boolean again = length > LONG_VALUE
                        && i > 0
                        && Arrays.equals(bytes, values.offset(i - 1), offset, bytes, offset, offset + length);
                ids[i] = again ? ids[i - 1] : entries.number(bytes, offset, length, true);
            }
            seen += to - from;
            if (seen - entries.count() < seen * Math.min(seen, SETTLED_COUNT) / (8 * SETTLED_COUNT)) {
                return null;
            }
        }
        return ids;
    }

    /**
     * Values that repeat may still be smaller without ids: numbers as deltas, and short strings once compressed to about
     * half. Later pages will share the entries, so these count half, or not at all if they have settled.
     */
    private boolean paysOff(int idBytes, PageValues values, PageEncoder encoder, ByteSink out) {
        int entryBytes = entries.count() <= seen / 8 ? 0 : entries.start(entries.count()) / 2;
        if (type == Type.BYTE_ARRAY) {
            return entries.count() <= seen / 2 || 2 * idBytes + entryBytes < values.size();
        }
        int start = out.size();
        encoder.appendValues(values, out);
        int directBytes = out.size() - start;
        out.setSize(start);
        return idBytes + entryBytes < directBytes;
    }

    /** Whether every page so far went through the dictionary, whose size is then the number of distinct values. */
    boolean holdsAll() {
        return open;
    }

    /** The number of entries to write; 0 if no page refers to them. */
    int size() {
        return entries.count();
    }

    /** Appends the entries as PLAIN. */
    void appendEntries(ByteSink out) {
        byte[] bytes = entries.bytes();
        for (int id = 0; id < entries.count(); id++) {
            int length = entries.start(id + 1) - entries.start(id);
            if (type == Type.BYTE_ARRAY) {
                PageEncoder.appendInt(length, out);
            }
            out.append(bytes, entries.start(id), length);
        }
    }
}
