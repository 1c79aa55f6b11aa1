/**
 * Columns of values, and batches of them.
 *
 * <p>Vectors share arrays freely, so nobody writes to an array that a vector holds. The one exception is a scan, which
 * may recycle the pages, offsets and lengths behind strings and variants, and a dictionary vector's ids, when it is asked
 * for its next batch. Whoever keeps values longer than that takes a copy. A dictionary itself is never recycled.
 */
@NullMarked
package dev.vaterite.runtime.vector;

import org.jspecify.annotations.NullMarked;
