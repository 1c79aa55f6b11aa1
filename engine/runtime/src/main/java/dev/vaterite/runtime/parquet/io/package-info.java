/** Gets a Parquet file's bytes: range reads, Thrift structures, decompression and the buffers behind them. */
@NullMarked
package dev.vaterite.runtime.parquet.io;

import org.jspecify.annotations.NullMarked;
