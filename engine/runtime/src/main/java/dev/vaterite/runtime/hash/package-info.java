/** Encodes, numbers and hashes keys by value, for sorting, grouping, joining and partitioning. */
@NullMarked
package dev.vaterite.runtime.hash;

import org.jspecify.annotations.NullMarked;
