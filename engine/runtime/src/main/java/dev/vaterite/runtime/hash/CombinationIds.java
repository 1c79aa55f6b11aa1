package dev.vaterite.runtime.hash;

import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;

/**
 * Numbers keys of several interned columns through an array, while their numbers fit in a few bits together. It asks the
 * table behind it about new combinations only.
 */
final class CombinationIds {
    private static final int MOST_BITS = 14;

    /** What numbers whole keys. */
    @FunctionalInterface
    interface Table {
        void find(Vector[] keys, int size, int[] ids);
    }

    private final InternedColumn[] columns;
    private final DictionaryIds[] columnIds;
    private final Table table;
    private final int[] widths;
    private int[] codes = {};

    /** One more than each combination's id, or 0. */
    private int[] slots = {};

    CombinationIds(InternedColumn[] columns, DictionaryIds[] columnIds, Table table) {
        this.columns = columns;
        this.columnIds = columnIds;
        this.table = table;
        this.widths = new int[columns.length];
    }

    void find(Vector[] keys, int size, int[] ids) {
        if (slots.length == 0 || !encode(keys, size, ids)) {
            table.find(keys, size, ids);
            widen();
        } else if (!translate(size, ids)) {
            learn(keys, size, ids);
        }
    }

    /** False if a column has outgrown its bits. */
    private boolean encode(Vector[] keys, int size, int[] numbers) {
        if (codes.length < size) {
            codes = new int[size];
        }
        Arrays.fill(codes, 0, size, 0);
        for (int column = 0; column < columns.length; column++) {
            columnIds[column].number(keys[column], numbers);
            if (columns[column].size() > 1 << widths[column]) {
                return false;
            }
            append(codes, widths[column], numbers, size);
        }
        return true;
    }

    private static void append(int[] codes, int width, int[] numbers, int size) {
        for (int row = 0; row < size; row++) {
            codes[row] = codes[row] << width | numbers[row];
        }
    }

    /** Whether every combination was known. */
    private boolean translate(int size, int[] ids) {
        int signs = 0;
        for (int row = 0; row < size; row++) {
            ids[row] = slots[codes[row]] - 1;
            signs |= ids[row];
        }
        return signs >= 0;
    }

    private void learn(Vector[] keys, int size, int[] ids) {
        Scratch scratch = new Scratch();
        int count = scratch.listRows(false, ids, size);
        int[] rows = scratch.rows();
        Vector[] unknown = new Vector[keys.length];
        Arrays.setAll(unknown, column -> keys[column].gather(rows, count));
        int[] found = new int[count];
        table.find(unknown, count, found);
        for (int i = 0; i < count; i++) {
            ids[rows[i]] = found[i];
            slots[codes[rows[i]]] = found[i] + 1;
        }
    }

    /** Starts afresh with the bits that the columns need now. */
    private void widen() {
        Arrays.setAll(widths, column -> Integer.SIZE - Integer.numberOfLeadingZeros(columns[column].size() - 1));
        int bits = Arrays.stream(widths).sum();
        slots = new int[bits <= MOST_BITS ? 1 << bits : 0];
    }
}
