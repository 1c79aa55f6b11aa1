package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.LittleEndian;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which of some slots hold a value, as a bit for each. It spreads densely stored values over their slots. */
public final class Presence {
    static final long EACH_BYTE = 0x0101010101010101L;
    static final long HIGH_BITS = 0x8080808080808080L;
    private static final long GATHER_HIGH_BITS = 0x0002040810204081L;

    /** With fewer gaps than one in this many slots, the runs between them are moved whole. */
    private static final int LONG_RUN = 24;

    private final long[] words;
    private final int size;
    private final int count;
    private int @Nullable [] marks;

    private Presence(long[] words, int size) {
        if ((size & 63) != 0) {
            words[words.length - 1] &= ~(-1L << size);
        }
        int set = 0;
        for (long word : words) {
            set += Long.bitCount(word);
        }
        this.words = words;
        this.size = size;
        this.count = set;
    }

    private static long[] wordsFor(int size) {
        return new long[size + 63 >>> 6];
    }

    /** The first {@code count} of {@code size} slots. */
    static Presence first(int count, int size) {
        long[] words = wordsFor(size);
        Arrays.fill(words, 0, count >>> 6, -1L);
        if ((count & 63) != 0) {
            words[count >>> 6] = ~(-1L << count);
        }
        return new Presence(words, size);
    }

    /** The rows of a vector that are not NULL. */
    static Presence ofRows(Vector vector) {
        long[] words = wordsFor(vector.size());
        for (int row = 0; row < vector.size(); row++) {
            words[row >>> 6] |= vector.isNull(row) ? 0 : 1L << row;
        }
        return new Presence(words, vector.size());
    }

    /** The levels that are at least {@code lowest}. All are below 128, and 63 more bytes follow the last. */
    static Presence atLeast(int lowest, byte[] levels, int from, int size) {
        long[] words = wordsFor(size);
        long bias = (0x80 - lowest) * EACH_BYTE;
        for (int i = 0; i < words.length; i++) {
            int start = from + (i << 6);
            long word = 0;
            for (int part = 0; part < Long.SIZE; part += Long.BYTES) {
                word |= (LittleEndian.getLong(levels, start + part) + bias & HIGH_BITS) * GATHER_HIGH_BITS
                        >>> 56
                        << part;
            }
            words[i] = word;
        }
        return new Presence(words, size);
    }

    Presence without(Presence other) {
        long[] kept = new long[words.length];
        Arrays.setAll(kept, i -> words[i] & ~other.words[i]);
        return new Presence(kept, size);
    }

    /** The bits at the places that {@code slots} marks, closed up. */
    Presence among(Presence slots) {
        if (slots.count == size) {
            return this;
        }
        if (slots.without(this).count == 0) {
            return first(slots.count, slots.count);
        }
        long[] picked = wordsFor(slots.count);
        int next = 0;
        for (int i = 0; i < words.length; i++) {
            for (long rest = slots.words[i]; rest != 0; rest &= rest - 1, next++) {
                picked[next >>> 6] |= (words[i] >>> Long.numberOfTrailingZeros(rest) & 1) << next;
            }
        }
        return new Presence(picked, slots.count);
    }

    /** For each marked place, how many of {@code inner}'s come before it; and then how many it has in all. */
    int[] starts(Presence inner) {
        int[] starts = new int[count + 1];
        int next = 0;
        int before = 0;
        for (int i = 0; i < words.length; i++) {
            long counted = inner.words[i];
            for (long rest = words[i]; rest != 0; rest &= rest - 1) {
                starts[next++] = before + Long.bitCount(counted & (rest & -rest) - 1);
            }
            before += Long.bitCount(counted);
        }
        starts[next] = before;
        return starts;
    }

    public int size() {
        return size;
    }

    /** The number of slots that hold a value. */
    int count() {
        return count;
    }

    /** The length of the array to decode values into, so that spreading them needs no other where it can be avoided. */
    int capacity() {
        return hasLongRuns() ? size : count;
    }

    /** Which slots are empty, or null if none is. */
    public boolean @Nullable [] nulls() {
        if (count == size) {
            return null;
        }
        boolean gaps = hasLongRuns();
        boolean[] nulls = gaps ? new boolean[size] : Nulls.all(size);
        for (int slot : marks()) {
            nulls[slot] = gaps;
        }
        return nulls;
    }

    int[] spread(int[] dense, int filler, IntArrays arrays) {
        if (count == size) {
            return dense;
        }
        int[] slots = marks();
        if (hasLongRuns()) {
            moveRuns(dense);
            for (int gap : slots) {
                dense[gap] = filler;
            }
            return dense;
        }
        int[] spread = arrays.take(size);
        Arrays.fill(spread, 0, size, filler);
        for (int i = 0; i < slots.length; i++) {
            spread[slots[i]] = dense[i];
        }
        return spread;
    }

    LongVector spread(DataType type, long[] dense) {
        long[] spread = dense;
        if (hasLongRuns()) {
            moveRuns(dense);
        } else {
            int[] slots = marks();
            spread = new long[size];
            for (int i = 0; i < slots.length; i++) {
                spread[slots[i]] = dense[i];
            }
        }
        return new LongVector(type, size, spread, nulls());
    }

    DoubleVector spread(DataType type, double[] dense) {
        double[] spread = dense;
        if (hasLongRuns()) {
            moveRuns(dense);
        } else {
            int[] slots = marks();
            spread = new double[size];
            for (int i = 0; i < slots.length; i++) {
                spread[slots[i]] = dense[i];
            }
        }
        return new DoubleVector(type, size, spread, nulls());
    }

    BytesVector spread(DataType type, byte[] data, int[] offsets, int[] lengths, IntArrays arrays) {
        return new BytesVector(type, size, data, spread(offsets, 0, arrays), spread(lengths, 0, arrays), nulls());
    }

    private boolean hasLongRuns() {
        return size - count <= size / LONG_RUN;
    }

    private void moveRuns(Object array) {
        int[] gaps = marks();
        int end = size;
        for (int shift = gaps.length; shift > 0; shift--) {
            int start = gaps[shift - 1] + 1;
            System.arraycopy(array, start - shift, array, start, end - start);
            end = start - 1;
        }
    }

    /** The gaps where runs are long, and otherwise the slots with values. */
    private int[] marks() {
        if (marks == null) {
            long flip = hasLongRuns() ? -1 : 0;
            int[] found = new int[hasLongRuns() ? size - count : count];
            int next = 0;
            for (int i = 0; next < found.length; i++) {
                long rest = words[i] ^ flip;
                for (int end = Math.min(next + Long.bitCount(rest), found.length); next < end; rest &= rest - 1) {
                    found[next++] = (i << 6) + Long.numberOfTrailingZeros(rest);
                }
            }
            marks = found;
        }
        return marks;
    }
}
