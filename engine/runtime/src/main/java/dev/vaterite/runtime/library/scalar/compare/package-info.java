/** Comparisons, IN, tests for NULL, and the functions that choose by comparing. */
@NullMarked
package dev.vaterite.runtime.library.scalar.compare;

import org.jspecify.annotations.NullMarked;
