package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** The sort keys of one batch, for comparing its rows with those of another. */
public final class RowKeys {
    private final SortColumn[] columns;

    /** Column {@code i} is in the direction of {@code order.get(i)}, and is already {@link SortLayout#scalar scalar}. */
    public RowKeys(List<SortKey> order, Vector... keys) {
        columns = new SortColumn[keys.length];
        Arrays.setAll(columns, key -> SortColumn.of(keys[key], order.get(key)));
    }

    /** The rows that come before the first row of {@code bound}. */
    Selection before(RowKeys bound, int size) {
        boolean[] before = new boolean[size];
        int[] undecided = Selection.run(0, size);
        int count = size;
        for (int key = 0; key < columns.length && count > 0; key++) {
            count = columns[key].narrowToEqual(undecided, count, bound.columns[key], before);
        }
        return Selection.where(before, true, size);
    }

    /** Zero for equal rows. Otherwise the sign tells their order, and the size is the first key that differs, from 1. */
    public int compare(int row, RowKeys other, int otherRow) {
        for (int key = 0; key < columns.length; key++) {
            int order = columns[key].compare(row, other.columns[key], otherRow);
            if (order != 0) {
                return order < 0 ? -key - 1 : key + 1;
            }
        }
        return 0;
    }
}
