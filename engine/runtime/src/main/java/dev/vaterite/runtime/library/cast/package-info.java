/** Conversions between types. */
@NullMarked
package dev.vaterite.runtime.library.cast;

import org.jspecify.annotations.NullMarked;
