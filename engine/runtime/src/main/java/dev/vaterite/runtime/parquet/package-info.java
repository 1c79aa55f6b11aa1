/** Reads Parquet files: cuts them into splits, whose batches decode a column only when it is asked for. */
@NullMarked
package dev.vaterite.runtime.parquet;

import org.jspecify.annotations.NullMarked;
