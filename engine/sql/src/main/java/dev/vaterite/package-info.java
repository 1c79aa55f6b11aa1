/**
 * The embedding API: SQL over Parquet and JSON files without JDBC. Start at {@link dev.vaterite.Vaterite}.
 *
 * <p>This package and {@code dev.vaterite.variant} are public. All others under {@code dev.vaterite} may change.
 */
@NullMarked
package dev.vaterite;

import org.jspecify.annotations.NullMarked;
