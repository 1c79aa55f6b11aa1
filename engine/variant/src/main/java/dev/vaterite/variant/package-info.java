/** The Parquet Variant encoding: read, look up, build, edit, compare, and convert to and from JSON. */
@NullMarked
package dev.vaterite.variant;

import org.jspecify.annotations.NullMarked;
