/** Writes Parquet: rows become levels and values, and those become pages, row groups and a footer. */
@NullMarked
package dev.vaterite.runtime.write.parquet;

import org.jspecify.annotations.NullMarked;
