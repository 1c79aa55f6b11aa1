/** Numbers and hashes keys by value, for grouping, joining and partitioning. */
@NullMarked
package dev.vaterite.runtime.hash;

import org.jspecify.annotations.NullMarked;
