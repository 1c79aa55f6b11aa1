package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.type.DataType;
import java.math.BigDecimal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An exact total for each group, of numbers of any scale. It is a scaled long, which is moved into a BigDecimal
 * remainder whenever it would overflow.
 */
final class DecimalTotals {

    private static final int REMAINDER_BYTES = 112;

    private long[] unscaled = {};
    private byte[] scales = {};
    private @Nullable BigDecimal[] remainders = {};
    private long remainderCount;

    void resize(int capacity) {
        unscaled = Arrays.copyOf(unscaled, capacity);
        scales = Arrays.copyOf(scales, capacity);
        remainders = Arrays.copyOf(remainders, capacity);
    }

    /** Adds a number whose scale is from 0 to 38. */
    void add(int group, long value, int scale) {
        int common = Math.max(scale, scales[group]);
        if (canRaise(value, common - scale) && canRaise(unscaled[group], common - scales[group])) {
            long left = unscaled[group] * Int128.tenTo(common - scales[group]);
            long right = value * Int128.tenTo(common - scale);
            long sum = left + right;
            if (((left ^ sum) & (right ^ sum)) >= 0) {
                unscaled[group] = sum;
                scales[group] = (byte) common;
                return;
            }
        }
        add(group, BigDecimal.valueOf(unscaled[group], scales[group]));
        unscaled[group] = value;
        scales[group] = (byte) scale;
    }

    private static boolean canRaise(long value, int digits) {
        return digits == 0
                || (digits <= DataType.MAX_LONG_DIGITS
                        && Math.multiplyHigh(value, Int128.tenTo(digits)) == value * Int128.tenTo(digits) >> 63);
    }

    void add(int group, BigDecimal value) {
        BigDecimal remainder = remainders[group];
        remainderCount += remainder == null ? 1 : 0;
        remainders[group] = remainder == null ? value : remainder.add(value);
    }

    long unscaled(int group) {
        return unscaled[group];
    }

    int scale(int group) {
        return scales[group];
    }

    @Nullable
    BigDecimal remainder(int group) {
        return remainders[group];
    }

    BigDecimal total(int group) {
        BigDecimal recent = BigDecimal.valueOf(unscaled[group], scales[group]);
        BigDecimal remainder = remainders[group];
        return remainder == null ? recent : recent.add(remainder);
    }

    long retainedBytes() {
        return 13L * unscaled.length + REMAINDER_BYTES * remainderCount;
    }
}
