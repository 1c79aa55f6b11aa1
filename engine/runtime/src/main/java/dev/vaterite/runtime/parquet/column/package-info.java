/** Puts leaves together into structs, lists, maps and variants, reading no more of them than a query needs. */
@NullMarked
package dev.vaterite.runtime.parquet.column;

import org.jspecify.annotations.NullMarked;
