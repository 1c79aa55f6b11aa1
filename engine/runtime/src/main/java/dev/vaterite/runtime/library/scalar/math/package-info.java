/** Arithmetic and mathematical functions. */
@NullMarked
package dev.vaterite.runtime.library.scalar.math;

import org.jspecify.annotations.NullMarked;
