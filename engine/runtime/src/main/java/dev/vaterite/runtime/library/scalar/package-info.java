/** Operators and ordinary scalar functions. */
@NullMarked
package dev.vaterite.runtime.library.scalar;

import org.jspecify.annotations.NullMarked;
