package dev.vaterite.runtime.json;

import dev.vaterite.runtime.json.WantedPaths.Node;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.variant.ArrayLengths;

/** Where in the text each row of a batch has each wanted key's value. The row after the last is the one being scanned. */
final class RowSpans {
    /** The start of a value that the row does not have. */
    static final int ABSENT = -1;

    /** The start of a value that only a parse of the whole row can find. */
    static final int UNKNOWN = -2;

    private static final int MOST_CELLS = 1 << 18;

    final Node root;
    private final int width;
    private final int mostRows;

    /**
     * For each row and slot, a start and an end. The end is inverted if the value holds an escape. A slot after the
     * tree's holds the whole of a row that was not scanned.
     */
    private int[] cells;

    private int rows;

    RowSpans(WantedPaths paths) {
        root = paths.root();
        width = 2 * (root.endSlot + 1);
        mostRows = Math.max(1, Math.min(Batch.ROWS, MOST_CELLS / width));
        cells = new int[width * Math.min(mostRows, 64)];
    }

    int rows() {
        return rows;
    }

    /** Whether there are enough rows for a batch. */
    boolean isFull() {
        return rows == mostRows;
    }

    void clear() {
        rows = 0;
    }

    /** Begins a row, or begins it again. */
    void beginRow() {
        if (rows * width == cells.length) {
            cells = ArrayLengths.doubled(cells);
        }
        mark(root, ABSENT);
    }

    /** Gives a node and all below it a start that is no position. */
    void mark(Node node, int start) {
        int row = rows * width;
        for (int slot = node.slot; slot < node.endSlot; slot++) {
            cells[row + 2 * slot] = start;
        }
    }

    void set(Node node, int start, int end, boolean escaped) {
        int cell = rows * width + 2 * node.slot;
        cells[cell] = start;
        cells[cell + 1] = escaped ? ~end : end;
    }

    void endRow() {
        rows++;
    }

    /** Ends a row that the scanner declined and the codec accepted. */
    void endUnscannedRow(int start, int end) {
        mark(root, UNKNOWN);
        cells[(rows + 1) * width - 2] = start;
        cells[(rows + 1) * width - 1] = end;
        endRow();
    }

    /** The slot whose text must be parsed to get another's value. */
    int source(int row, int slot) {
        return start(row, slot) == UNKNOWN ? root.endSlot : slot;
    }

    int start(int row, int slot) {
        return cells[row * width + 2 * slot];
    }

    int end(int row, int slot) {
        int end = cells[row * width + 2 * slot + 1];
        return end < 0 ? ~end : end;
    }

    boolean isEscaped(int row, int slot) {
        return cells[row * width + 2 * slot + 1] < 0;
    }
}
