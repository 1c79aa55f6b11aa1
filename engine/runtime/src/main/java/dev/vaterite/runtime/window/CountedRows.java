package dev.vaterite.runtime.window;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.sort.Bisection;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Selection;
import org.jspecify.annotations.Nullable;

/** The rows that LAG and its kin count: all, or with IGNORE NULLS those that have a value. Immutable. */
final class CountedRows {
    static final CountedRows ALL = new CountedRows(null, new int[0]);

    /** A bit for each row that counts. */
    private final long @Nullable [] words;

    private final int[] countsBefore;

    private CountedRows(long @Nullable [] words, int[] countsBefore) {
        this.words = words;
        this.countsBefore = countsBefore;
    }

    static CountedRows notNull(WindowInput.Operand values, int size, QueryContext context) {
        long[] words = new long[size / Long.SIZE + 1];
        for (int from = 0; from < size; from += Batch.ROWS) {
            context.checkCancelled();
            int count = Math.min(Batch.ROWS, size - from);
            boolean[] nulls = values.at(Selection.run(from, count), count).nulls();
            for (int i = 0; i < count; i++) {
                words[(from + i) / Long.SIZE] |= nulls != null && nulls[i] ? 0 : 1L << (from + i);
            }
        }
        int[] countsBefore = new int[words.length];
        for (int word = 1; word < words.length; word++) {
            countsBefore[word] = countsBefore[word - 1] + Long.bitCount(words[word - 1]);
        }
        return new CountedRows(words, countsBefore);
    }

    /** The position of the nth that counts in a range, from its start, or from its end for a negative n; or -1. */
    int nth(long n, int from, int to) {
        int first = countBefore(from);
        int count = countBefore(to) - first;
        if (n > count || n < -count) {
            return -1;
        }
        int ordinal = (int) (n > 0 ? first + n - 1 : first + count + n);
        if (words == null) {
            return ordinal;
        }
        int near = (n > 0 ? from : to) / Long.SIZE;
        int word =
                Bisection.firstFailingNear(near, 0, words.length, candidate -> countsBefore[candidate] <= ordinal) - 1;
        long bits = words[word];
        for (int skipped = countsBefore[word]; skipped < ordinal; skipped++) {
            bits &= bits - 1;
        }
        return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
    }

    private int countBefore(int position) {
        int word = position / Long.SIZE;
        return words == null ? position : countsBefore[word] + Long.bitCount(words[word] & ~(-1L << position));
    }
}
