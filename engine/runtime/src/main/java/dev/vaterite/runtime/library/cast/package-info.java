/** Every conversion between types, and the rules by which types widen. */
@NullMarked
package dev.vaterite.runtime.library.cast;

import org.jspecify.annotations.NullMarked;
