/** Window functions, over rows that are sorted by partition and order. */
@NullMarked
package dev.vaterite.runtime.window;

import org.jspecify.annotations.NullMarked;
