package dev.vaterite.runtime.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Some rows of a batch, in ascending order. */
public final class Selection {
    private static final int FIRST_LEAPS = 4;
    private static final int LEAST_LEAP = 32;
    private static final boolean[] ALL_FALSE = new boolean[Batch.ROWS];
    private static final boolean[] ALL_TRUE = Nulls.all(Batch.ROWS);

    private final int count;
    private final boolean all;
    private int @Nullable [] positions;

    private Selection(int @Nullable [] positions, int count) {
        this.positions = positions;
        this.count = count;
        this.all = positions == null;
    }

    /** Every row of a batch of this size. */
    public static Selection all(int size) {
        return new Selection(null, size);
    }

    /** The first {@code count} positions, out of a batch of {@code size} rows. */
    public static Selection of(int[] positions, int count, int size) {
        return new Selection(count == size ? null : positions, count);
    }

    /** The rows where a boolean vector is true. */
    public static Selection whereTrue(Vector condition) {
        int size = condition.size;
        if (condition instanceof ConstantVector constant) {
            return constant.isNull(0) || !constant.value().asBooleans().values()[0]
                    ? of(new int[0], 0, size)
                    : all(size);
        }
        if (condition instanceof DictionaryVector coded && coded.dictionary().size <= size) {
            return all(size).keep(truths(coded.dictionary().asBooleans()), coded.ids(), size);
        }
        return where(truths(condition.asBooleans()), true, size);
    }

    /** The rows where a mask has the wanted value. A Java null is all false. */
    public static Selection where(boolean @Nullable [] mask, boolean wanted, int size) {
        if (mask == null) {
            return wanted ? of(new int[0], 0, size) : all(size);
        }
        // While the rows are far apart, the JDK's comparison of arrays passes over the others many at a time.
        int[] positions = new int[FIRST_LEAPS + size / LEAST_LEAP + 1];
        int count = 0;
        int row = 0;
        while (row < size && count < FIRST_LEAPS + row / LEAST_LEAP) {
            int span = Math.min(size - row, Batch.ROWS);
            int leap = Arrays.mismatch(mask, row, row + span, wanted ? ALL_FALSE : ALL_TRUE, 0, span);
            if (leap >= 0) {
                positions[count++] = row + leap;
            }
            row += leap >= 0 ? leap + 1 : span;
        }
        return row == size
                ? of(positions, count, size)
                : scan(mask, wanted, row, size, Arrays.copyOf(positions, size), count);
    }

    private static Selection scan(boolean[] mask, boolean wanted, int from, int size, int[] positions, int found) {
        int count = found;
        int flip = wanted ? 0 : 1;
        for (int row = from; row < size; row++) {
            positions[count] = row;
            count += (mask[row] ? 1 : 0) ^ flip;
        }
        return of(positions, count, size);
    }

    /** The positions {@code from}, {@code from + 1} and so on. */
    public static int[] run(int from, int count) {
        int[] positions = new int[count];
        for (int i = 0; i < count; i++) {
            positions[i] = from + i;
        }
        return positions;
    }

    private static boolean[] truths(BooleanVector condition) {
        boolean[] values = condition.values();
        boolean[] nulls = condition.nulls;
        if (nulls == null) {
            return values;
        }
        boolean[] truths = new boolean[condition.size];
        for (int i = 0; i < truths.length; i++) {
            truths[i] = values[i] & !nulls[i];
        }
        return truths;
    }

    /** Those of these rows where a boolean vector, which covers the whole batch, is true. */
    public Selection andTrue(Vector condition) {
        if (all) {
            return whereTrue(condition);
        }
        if (condition instanceof DictionaryVector coded && coded.dictionary().size <= condition.size) {
            return keep(truths(coded.dictionary().asBooleans()), coded.ids(), condition.size);
        }
        return then(whereTrue(condition.gather(this)));
    }

    private Selection keep(boolean[] entries, int[] ids, int size) {
        byte[] passes = new byte[entries.length];
        for (int entry = 0; entry < passes.length; entry++) {
            passes[entry] = (byte) (entries[entry] ? 1 : 0);
        }
        int[] kept = new int[count];
        int found = 0;
        if (all) {
            for (int row = 0; row < count; row++) {
                kept[found] = row;
                found += passes[ids[row]];
            }
        } else {
            int[] rows = positions();
            for (int i = 0; i < count; i++) {
                kept[found] = rows[i];
                found += passes[ids[rows[i]]];
            }
        }
        return of(kept, found, size);
    }

    public int count() {
        return count;
    }

    public boolean isAll() {
        return all;
    }

    /** The positions, in an array that may be longer than {@link #count()}. */
    public int[] positions() {
        if (positions == null) {
            positions = run(0, count);
        }
        return positions;
    }

    /** The elements at these rows: for all rows, the array itself. */
    public int[] pick(int[] values) {
        return all ? values : Gather.ints(values, positions(), count);
    }

    /** The rows that {@code inner} picks from among these. */
    public Selection then(Selection inner) {
        if (all || inner.all) {
            return all ? inner : this;
        }
        return new Selection(Gather.ints(positions(), inner.positions(), inner.count), inner.count);
    }

    /** The other rows of a batch of this size. */
    public Selection complement(int size) {
        boolean[] chosen = new boolean[size];
        int[] rows = positions();
        for (int i = 0; i < count; i++) {
            chosen[rows[i]] = true;
        }
        return where(chosen, false, size);
    }
}
