/** Functions of dates, times, timestamps and intervals. */
@NullMarked
package dev.vaterite.runtime.library.scalar.time;

import org.jspecify.annotations.NullMarked;
