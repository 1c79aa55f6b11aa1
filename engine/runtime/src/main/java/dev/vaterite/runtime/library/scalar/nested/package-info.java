/** Functions that build and take apart arrays, maps and rows. */
@NullMarked
package dev.vaterite.runtime.library.scalar.nested;

import org.jspecify.annotations.NullMarked;
