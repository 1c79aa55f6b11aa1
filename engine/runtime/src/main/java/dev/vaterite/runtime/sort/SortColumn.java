package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.LittleEndian;
import org.jspecify.annotations.Nullable;

/**
 * One key of some rows, read as a series of words whose signed order is the key's order. The word at depth {@link
 * #NULLS} places the NULLs; a number has one or two more, and a string one for every seven bytes.
 */
abstract sealed class SortColumn {
    static final int NULLS = -1;

    private final boolean @Nullable [] nulls;
    private final long nullWord;
    /** All ones for descending order. */
    final long flip;

    private SortColumn(boolean @Nullable [] nulls, SortKey direction) {
        this.nulls = nulls;
        this.nullWord = direction.nullsFirst() ? -1 : 1;
        this.flip = direction.descending() ? -1 : 0;
    }

    /** The values are scalars: {@link SortLayout} has encoded the others. */
    static SortColumn of(Vector vector, SortKey direction) {
        FlatVector flat = vector.flat();
        if (flat instanceof BytesVector bytes) {
            return new Text(bytes, direction);
        }

        if (flat instanceof Int128Vector wide) {
            return new Numbers(wide.high(), wide.low(), flat.nulls(), direction);
        }
        return new Numbers(OrderedLongs.of(flat), null, flat.nulls(), direction);
    }

    abstract long valueWord(int row, int depth);

    abstract boolean valueContinues(int row, int depth);

    /** One word for the whole value: a row that sorts before another never has the larger one. */
    long valuePrefix(int row) {
        return valueWord(row, 0);
    }

    final int firstDepth() {
        return nulls == null ? 0 : NULLS;
    }

    /** Whether a row has another word after this one. Rows that are equal so far agree. */
    final boolean continues(int row, int depth) {
        return depth == NULLS ? !isNull(row) : valueContinues(row, depth);
    }

    /** Sets {@code words[i]} for the row in the low bits of each {@code entries[i]}. */
    final void load(long[] entries, int rowMask, int from, int to, int depth, long[] words) {
        if (depth == NULLS) {
            for (int i = from; i < to; i++) {
                words[i] = nullsWord((int) entries[i] & rowMask);
            }
        } else {
            for (int i = from; i < to; i++) {
                words[i] = valueWord((int) entries[i] & rowMask, depth);
            }
        }
    }

    /** Writes each row's {@link #valuePrefix}, with the NULLs at their end. */
    final void loadPrefixes(int size, long[] prefixes) {
        for (int row = 0; row < size; row++) {
            prefixes[row] = valuePrefix(row);
        }
        if (nulls != null) {
            long end = nullWord < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
            for (int row = 0; row < size; row++) {
                prefixes[row] = nulls[row] ? end : prefixes[row];
            }
        }
    }

    /**
     * Compares the first {@code count} of some rows with the first row of another column. It marks those that come
     * before, moves those that are equal to the front, and gives their number.
     */
    final int narrowToEqual(int[] rows, int count, SortColumn bound, boolean[] before) {
        int equal = count;
        int depth = Math.min(firstDepth(), bound.firstDepth());
        do {
            long wanted = depth == NULLS ? bound.nullsWord(0) : bound.valueWord(0, depth);
            int kept = 0;
            for (int i = 0; i < equal; i++) {
                int row = rows[i];
                long word = depth == NULLS ? nullsWord(row) : valueWord(row, depth);
                before[row] = word < wanted;
                rows[kept] = row;
                kept += word == wanted ? 1 : 0;
            }
            equal = kept;
        } while (equal > 0 && bound.continues(0, depth++));
        return equal;
    }

    final int compare(int row, SortColumn other, int otherRow) {
        int order = Long.compare(nullsWord(row), other.nullsWord(otherRow));
        for (int depth = NULLS; order == 0 && continues(row, depth); depth++) {
            order = Long.compare(valueWord(row, depth + 1), other.valueWord(otherRow, depth + 1));
        }
        return order;
    }

    private boolean isNull(int row) {
        return nulls != null && nulls[row];
    }

    private long nullsWord(int row) {
        return isNull(row) ? nullWord : 0;
    }

    private static final class Numbers extends SortColumn {
        private final long[] high;
        private final long @Nullable [] low;

        Numbers(long[] high, long @Nullable [] low, boolean @Nullable [] nulls, SortKey direction) {
            super(nulls, direction);
            this.high = high;
            this.low = low;
        }

        @Override
        long valueWord(int row, int depth) {
            return (low == null || depth == 0 ? high[row] : low[row] ^ Long.MIN_VALUE) ^ flip;
        }

        @Override
        boolean valueContinues(int row, int depth) {
            return low != null && depth == 0;
        }

        @Override
        long valuePrefix(int row) {
            if (low == null) {
                return high[row] ^ flip;
            }
            // Most wide decimals are small, so the nearest long tells more than the high half.
            return (high[row] == low[row] >> 63 ? low[row] : high[row] >> 63 ^ Long.MAX_VALUE) ^ flip;
        }
    }

    /** A word is seven bytes, padded with zeros, and then how many were left: 8 for more than seven. */
    private static final class Text extends SortColumn {
        private static final int WORD_BYTES = 7;

        private final byte[] data;
        private final int[] offsets;
        private final int[] lengths;

        Text(BytesVector bytes, SortKey direction) {
            super(bytes.nulls(), direction);
            this.data = bytes.data();
            this.offsets = bytes.offsets();
            this.lengths = bytes.lengths();
        }

        @Override
        long valueWord(int row, int depth) {
            int skipped = depth * WORD_BYTES;
            int left = lengths[row] - skipped;
            long bytes = LittleEndian.getPadded(data, offsets[row] + skipped, Math.min(left, WORD_BYTES));
            return (Long.reverseBytes(bytes) | Math.min(left, WORD_BYTES + 1)) ^ Long.MIN_VALUE ^ flip;
        }

        @Override
        boolean valueContinues(int row, int depth) {
            return lengths[row] - depth * WORD_BYTES > WORD_BYTES;
        }
    }
}
