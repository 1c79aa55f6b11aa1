/** Decodes the pages of one leaf column into levels and vectors. */
@NullMarked
package dev.vaterite.runtime.parquet.page;

import org.jspecify.annotations.NullMarked;
