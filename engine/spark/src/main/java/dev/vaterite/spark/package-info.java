/** Runs plans as Spark jobs: our own operators in the tasks, and our batches across Spark's shuffles and broadcasts. */
@NullMarked
package dev.vaterite.spark;

import org.jspecify.annotations.NullMarked;
