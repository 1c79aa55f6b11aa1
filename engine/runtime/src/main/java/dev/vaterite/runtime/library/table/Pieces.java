package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.vector.Batch;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** Cuts the rows that each input row gives into pieces of bounded size. One input row may span many pieces. */
final class Pieces implements Iterator<TableFunction.Expansion> {
    /** For each of {@code size} output rows, its input row and how many rows that gave before it. */
    @SuppressWarnings("ArrayRecordComponent")
    record Piece(int size, int[] parents, long[] places) {}

    private final long[] counts;
    private final Function<Piece, Batch> columns;
    private int parent;
    private long place;

    /** {@code columns} is called for each piece in order. */
    Pieces(long[] counts, Function<Piece, Batch> columns) {
        this.counts = counts;
        this.columns = columns;
    }

    @Override
    public boolean hasNext() {
        for (; parent < counts.length && place == counts[parent]; parent++) {
            place = 0;
        }
        return parent < counts.length;
    }

    @Override
    public TableFunction.Expansion next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int[] parents = new int[Batch.ROWS];
        long[] places = new long[Batch.ROWS];
        int size = 0;
        while (size < Batch.ROWS && hasNext()) {
            for (int end = size + (int) Math.min(Batch.ROWS - size, counts[parent] - place); size < end; size++) {
                parents[size] = parent;
                places[size] = place++;
            }
        }
        return new TableFunction.Expansion(columns.apply(new Piece(size, parents, places)), parents);
    }
}
