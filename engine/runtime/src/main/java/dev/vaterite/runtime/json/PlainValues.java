package dev.vaterite.runtime.json;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/**
 * Takes from checked text the values that need no parser: strings without escapes, which stay where they are, or short
 * numbers of one scale. The first such value decides which, and rows that hold anything else are left NULL.
 */
final class PlainValues {
    private static final int NOT_PLAIN = -1;

    private final byte[] text;
    private final RowSpans spans;
    private final int slot;
    private final int[] rows;
    private final int count;
    private boolean @Nullable [] nulls;
    private long unscaled;

    PlainValues(byte[] text, RowSpans spans, int slot, int[] rows, int count) {
        this.text = text;
        this.spans = spans;
        this.slot = slot;
        this.rows = rows;
        this.count = count;
    }

    /** Null if no value is plain. */
    @Nullable
    Vector typed() {
        for (int i = 0; i < count; i++) {
            if (isPlainString(rows[i])) {
                return strings();
            }
            int scale = readNumber(rows[i]);
            if (scale != NOT_PLAIN) {
                return numbers(scale);
            }
        }
        return null;
    }

    private Vector strings() {
        int[] offsets = new int[count];
        int[] lengths = new int[count];
        for (int i = 0; i < count; i++) {
            if (isPlainString(rows[i])) {
                offsets[i] = spans.start(rows[i], slot) + 1;
                lengths[i] = spans.end(rows[i], slot) - 1 - offsets[i];
            } else {
                leaveNull(i);
            }
        }
        return new BytesVector(DataType.VARCHAR, count, text, offsets, lengths, nulls);
    }

    private Vector numbers(int scale) {
        long[] values = new long[count];
        for (int i = 0; i < count; i++) {
            if (readNumber(rows[i]) == scale) {
                values[i] = unscaled;
            } else {
                leaveNull(i);
            }
        }
        return new LongVector(
                scale == 0 ? DataType.BIGINT : DataType.decimal(DataType.MAX_LONG_DIGITS, scale), count, values, nulls);
    }

    private void leaveNull(int index) {
        if (nulls == null) {
            nulls = new boolean[count];
        }
        nulls[index] = true;
    }

    private boolean isPlainString(int row) {
        int start = spans.start(row, slot);
        return start >= 0 && text[start] == '"' && !spans.isEscaped(row, slot);
    }

    /** Sets {@link #unscaled} and returns the scale. */
    private int readNumber(int row) {
        int start = spans.start(row, slot);
        if (start < 0) {
            return NOT_PLAIN;
        }
        int end = spans.end(row, slot);
        int first = text[start] == '-' ? start + 1 : start;
        if (end - first > DataType.MAX_LONG_DIGITS) {
            return NOT_PLAIN;
        }
        long magnitude = 0;
        int scale = 0;
        for (int at = first; at < end; at++) {
            int digit = text[at] - '0';
            if (digit >= 0 && digit <= 9) {
                magnitude = 10 * magnitude + digit;
            } else if (text[at] == '.') {
                scale = end - at - 1;
            } else {
                return NOT_PLAIN;
            }
        }
        unscaled = first == start ? magnitude : -magnitude;
        return scale;
    }
}
