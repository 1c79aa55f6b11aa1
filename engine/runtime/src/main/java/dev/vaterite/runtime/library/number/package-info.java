/** Exact arithmetic that casts, operators and aggregates share. */
@NullMarked
package dev.vaterite.runtime.library.number;

import org.jspecify.annotations.NullMarked;
