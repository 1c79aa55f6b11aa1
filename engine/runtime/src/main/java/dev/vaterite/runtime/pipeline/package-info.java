/** Streams of batches that many threads read at once. */
@NullMarked
package dev.vaterite.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
