/** The order of values, and ORDER BY. */
@NullMarked
package dev.vaterite.runtime.sort;

import org.jspecify.annotations.NullMarked;
