package dev.vaterite.cli;

import dev.vaterite.runtime.vector.Batch;

/** Prints one result as it arrives. */
interface RowPrinter {
    void print(Batch rows);

    void finish();
}
