/** Calendar arithmetic and the text of dates and times, on the longs that vectors hold. */
@NullMarked
package dev.vaterite.runtime.library.time;

import org.jspecify.annotations.NullMarked;
