package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * The leading keys of a sort as one word, where they are integers whose ranges are narrow enough together. One radix
 * sort then does what would take a small sort for every tie.
 */
final class FusedKeys {
    private final List<Field> fields = new ArrayList<>();
    private final Stripes rows;
    private int bits;

    /** A value's distance from the start of its range, and above that, if there can be NULLs, a bit that places them. */
    private record Field(LongVector values, SortKey direction, LongRange range) {
        int bits() {
            return range.bits() + (values.nulls() == null ? 0 : 1);
        }

        void shiftInto(long[] words, int from, int to) {
            long[] numbers = values.values();
            int width = bits();
            long flip = direction.descending() ? -1 : 0;
            long origin = (direction.descending() ? range.max() : range.min()) ^ flip;
            long flag = 1L << range.bits();
            long nullField = direction.nullsFirst() ? 0 : flag;
            long valueFlag = values.nulls() == null ? 0 : flag - nullField;
            for (int row = from; row < to; row++) {
                words[row] = words[row] << width
                        | (values.isNull(row) ? nullField : ((numbers[row] ^ flip) - origin) | valueFlag);
            }
        }
    }

    /** Takes as many keys as fit in {@code mostBits}; or none, where a lone key without NULLs would gain nothing. */
    FusedKeys(Vector[] keys, List<SortKey> order, int mostBits, Stripes rows) {
        this.rows = rows;
        boolean worthwhile =
                keys.length > 0 && (keys[0].nulls() != null || (keys.length > 1 && keys[1] instanceof LongVector));
        while (worthwhile && count() < keys.length && keys[count()] instanceof LongVector key) {
            LongRange range = rows.map((from, to) -> LongRange.of(key.values(), key.nulls(), from, to)).stream()
                    .reduce(LongRange.EMPTY, LongRange::union);
            Field field = new Field(key, order.get(count()), range);
            if (bits + field.bits() > mostBits) {
                break;
            }
            bits += field.bits();
            fields.add(field);
        }
    }

    int count() {
        return fields.size();
    }

    /** How many low bits of a word belong to the keys from this one on. */
    int bitsFrom(int key) {
        return fields.stream().skip(key).mapToInt(Field::bits).sum();
    }

    /** Each row's word, in ascending order; or an empty array if no key was taken. */
    long[] words() {
        long[] words = new long[fields.isEmpty() ? 0 : rows.to()];
        rows.forEach((part, from, to) -> fields.forEach(field -> field.shiftInto(words, from, to)));
        return words;
    }
}
