/**
 * Columns of values, and batches of them.
 *
 * <p>Vectors share arrays freely, so nobody writes to an array that a vector holds. The one exception is a scan, which
 * may recycle these when it is asked for its next batch: the bytes, offsets and lengths of strings and variants, a
 * variant's metadata and its ids, and a dictionary vector's ids. Whoever keeps values longer than that takes a copy.
 *
 * <p>A dictionary's entries and a constant's value are never recycled, so what is computed from them alone may be kept,
 * and found again by their identity. Whoever makes either from a borrowed vector copies it first.
 */
@NullMarked
package dev.vaterite.runtime.vector;

import org.jspecify.annotations.NullMarked;
