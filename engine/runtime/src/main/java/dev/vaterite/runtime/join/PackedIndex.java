package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Finds several integer keys, none of them NULL on the right side, as the digits of one integer. */
record PackedIndex(List<LongRange> ranges, KeyIndex inner) implements KeyIndex {
    private static final double MOST_VALUES = 0x1p62;

    PackedIndex(LongRange[] ranges, KeyIndex inner) {
        this(List.of(ranges), inner);
    }

    static boolean suits(Vector[] keys, LongRange[] ranges, int size) {
        double values = Arrays.stream(ranges)
                .mapToDouble(range -> (double) range.count())
                .reduce(1, (a, b) -> a * b);
        return values > 0
                && values < MOST_VALUES
                && Selection.where(Nulls.any(keys, size), true, size).count() == 0;
    }

    static LongRange range(LongRange[] ranges) {
        return new LongRange(
                0, Arrays.stream(ranges).mapToLong(LongRange::count).reduce(1, (a, b) -> a * b) - 1);
    }

    @Override
    public int[] fill(Vector[] keys, int size, QueryContext context) {
        return inner.fill(pack(keys, size), size, context);
    }

    @Override
    public Finder newFinder() {
        Finder finder = inner.newFinder();
        return (keys, size, ids) -> finder.find(pack(keys, size), size, ids);
    }

    private Vector[] pack(Vector[] keys, int size) {
        long[] packed = new long[size];
        for (int key = 0; key < keys.length; key++) {
            LongRange range = ranges.get(key);
            appendDigit(keys[key].asLongs().values(), range.min(), range.count(), packed);
        }
        return new Vector[] {new LongVector(DataType.BIGINT, size, packed, Nulls.any(keys, size))};
    }

    /** A key with a digit out of range becomes -1, and stays so. */
    private static void appendDigit(long[] values, long min, long base, long[] packed) {
        for (int row = 0; row < packed.length; row++) {
            long digit = values[row] - min;
            packed[row] = packed[row] * base + digit | (packed[row] | digit | base - 1 - digit) >> 63;
        }
    }

    @Override
    public int size() {
        return inner.size();
    }

    @Override
    public long retainedBytes() {
        return inner.retainedBytes();
    }
}
