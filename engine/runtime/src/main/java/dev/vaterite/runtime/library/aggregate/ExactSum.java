package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.DoubleVectorBuilder;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.Int128VectorBuilder;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The sum or average of integers, decimals or intervals. A total is three signed words, worth 1, 2^64 and 2^128, so no
 * order of rows overflows on the way. Most totals never leave the first word.
 */
final class ExactSum extends GrowingAccumulator {
    static final DataType STATE = States.type(DataType.BIGINT, DataType.BIGINT, DataType.BIGINT, DataType.BIGINT);

    private final int scale;
    private final DataType result;
    private final boolean average;
    /** For each group its first word and then its count, which share a cache line. */
    private long[] cells = {};
    /** For each group its second and third words; as short as the groups that have needed them allow. */
    private long[] carries = {};

    ExactSum(DataType input, DataType result, boolean average) {
        this.scale = input.scale();
        this.result = result;
        this.average = average;
    }

    @Override
    void resize(int capacity) {
        cells = Arrays.copyOf(cells, 2 * capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        FlatVector input = arguments[0].flat();
        long[] values = UnscaledLongs.of(input);
        boolean[] nulls = input.nulls();
        if (values == null) {
            addWide(groups, input.asInt128s(), size);
        } else if (SumLanes.suit(groupCount(), values, size)) {
            addLanes(SumLanes.add(groupCount(), groups, values, nulls, size));
        } else {
            addEach(groups, values, nulls, size);
        }
    }

    private void addLanes(long[] lanes) {
        for (int lane = 0; lane < lanes.length; lane++) {
            addWord(SumLanes.group(lane), SumLanes.sum(lanes[lane]), SumLanes.count(lanes[lane]));
        }
    }

    private void addEach(int[] groups, long[] values, boolean @Nullable [] nulls, int size) {
        if (nulls == null) {
            for (int row = 0; row < size; row++) {
                addWord(groups[row], values[row], 1);
            }
        } else {
            for (int row = 0; row < size; row++) {
                long present = nulls[row] ? 0 : 1;
                addWord(groups[row], values[row] & -present, present);
            }
        }
    }

    private void addWide(int[] groups, Int128Vector wide, int size) {
        for (int row = 0; row < size; row++) {
            if (!wide.isNull(row)) {
                long low = wide.low()[row];
                addWord(groups[row], low, 1);
                carry(groups[row], wide.high()[row] + (low >>> 63), 0);
            }
        }
    }

    @Override
    public void addToFirst(Vector[] arguments, int size) {
        if (!(arguments[0].flat() instanceof LongVector input)) {
            add(new int[size], arguments, size);
            return;
        }
        // The upper halves cannot overflow in one batch, and they tell how often the plain sum wrapped.
        long[] values = input.values();
        boolean[] nulls = input.nulls();
        long wrapped = 0;
        long upper = 0;
        long count = size;
        if (nulls == null) {
            for (int row = 0; row < size; row++) {
                wrapped += values[row];
                upper += values[row] >> 32;
            }
        } else {
            for (int row = 0; row < size; row++) {
                long absent = nulls[row] ? 1 : 0;
                long value = values[row] & absent - 1;
                wrapped += value;
                upper += value >> 32;
                count -= absent;
            }
        }
        long shifted = upper << 32;
        addWord(0, wrapped - shifted, count);
        addWord(0, shifted, 0);
        carry(0, (upper >> 32) + (shifted >>> 63), 0);
    }

    private void addWord(int group, long value, long count) {
        long before = cells[2 * group];
        long after = before + value;
        cells[2 * group] = after;
        cells[2 * group + 1] += count;
        if (((before ^ after) & (value ^ after)) < 0) {
            carry(group, Long.signum(value), 0);
        }
    }

    private void carry(int group, long second, long third) {
        if ((second | third) == 0) {
            return;
        }
        if (carries.length <= 2 * group) {
            carries = Arrays.copyOf(carries, cells.length);
        }
        long before = carries[2 * group];
        long after = before + second;
        carries[2 * group] = after;
        carries[2 * group + 1] += third + (((before ^ after) & (second ^ after)) < 0 ? Long.signum(second) : 0);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        long[] first = States.longs(states, 0);
        long[] counts = States.longs(states, 1);
        long[] second = States.longs(states, 2);
        long[] third = States.longs(states, 3);
        for (int row = 0; row < size; row++) {
            addWord(groups[row], first[row], counts[row]);
            carry(groups[row], second[row], third[row]);
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        return States.of(
                STATE,
                count,
                words(cells, 0, groups, count),
                words(cells, 1, groups, count),
                words(carries, 0, groups, count),
                words(carries, 1, groups, count));
    }

    private static LongVector words(long[] pairs, int which, int[] groups, int count) {
        long[] words = new long[count];
        for (int i = 0; i < count; i++) {
            words[i] = 2 * groups[i] < pairs.length ? pairs[2 * groups[i] + which] : 0;
        }
        return States.bigints(words, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        VectorBuilder results = VectorBuilder.of(result, count);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            long word = cells[2 * group];
            long rows = cells[2 * group + 1];
            boolean oneWord = carries.length <= 2 * group || (carries[2 * group] | carries[2 * group + 1]) == 0;
            if (rows == 0) {
                results.appendNull();
            } else if (results instanceof DoubleVectorBuilder doubles) {
                doubles.appendDouble(oneWord ? Averages.of(word, scale, rows) : Averages.of(total(group), rows));
            } else if (average || !oneWord) {
                BigDecimal total = oneWord ? BigDecimal.valueOf(word, scale) : total(group);
                append(
                        results,
                        average ? total.divide(BigDecimal.valueOf(rows), result.scale(), RoundingMode.HALF_UP) : total);
            } else if (results instanceof LongVectorBuilder longs) {
                longs.appendLong(word);
            } else {
                ((Int128VectorBuilder) results).appendInt128(word >> 63, word);
            }
        }
        return results.build();
    }

    private BigDecimal total(int group) {
        BigInteger upper = BigInteger.valueOf(carries[2 * group + 1])
                .shiftLeft(Long.SIZE)
                .add(BigInteger.valueOf(carries[2 * group]));
        return new BigDecimal(upper.shiftLeft(Long.SIZE).add(BigInteger.valueOf(cells[2 * group])), scale);
    }

    private void append(VectorBuilder results, BigDecimal value) {
        BigInteger unscaled = value.unscaledValue();
        if (results instanceof LongVectorBuilder longs && unscaled.bitLength() < Long.SIZE) {
            longs.appendLong(unscaled.longValue());
        } else if (results instanceof Int128VectorBuilder decimals && value.precision() <= result.precision()) {
            decimals.appendUnscaled(unscaled);
        } else {
            throw new VateriteException(
                    ErrorCode.NUMERIC_OVERFLOW,
                    "the " + (average ? "average " : "sum ") + value.toPlainString() + " would overflow " + result);
        }
    }

    @Override
    public long retainedBytes() {
        return 8L * cells.length + 8L * carries.length;
    }
}
