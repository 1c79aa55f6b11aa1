/** Functions of strings and binaries. Positions and lengths in strings count code points. */
@NullMarked
package dev.vaterite.runtime.library.scalar.text;

import org.jspecify.annotations.NullMarked;
