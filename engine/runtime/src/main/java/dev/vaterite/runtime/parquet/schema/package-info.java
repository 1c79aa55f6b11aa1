/** A Parquet file's footer, and what its schema means in SQL types. */
@NullMarked
package dev.vaterite.runtime.parquet.schema;

import org.jspecify.annotations.NullMarked;
