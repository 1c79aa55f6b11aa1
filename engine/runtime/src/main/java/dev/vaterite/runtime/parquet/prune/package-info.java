/** Rules out row groups and pages by their statistics. */
@NullMarked
package dev.vaterite.runtime.parquet.prune;

import org.jspecify.annotations.NullMarked;
