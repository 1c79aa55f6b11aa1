/** Aggregate functions. */
@NullMarked
package dev.vaterite.runtime.library.aggregate;

import org.jspecify.annotations.NullMarked;
