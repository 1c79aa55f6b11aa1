package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;

/** Makes one node's vector for the current batch. */
@FunctionalInterface
public interface ColumnReader {
    /** The chosen slots, of the {@code slots} that the node has in the batch: one for each row, or for each element of a list. */
    Vector read(Selection chosen, int slots);
}
