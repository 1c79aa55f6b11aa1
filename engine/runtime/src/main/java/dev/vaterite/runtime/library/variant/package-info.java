/** The functions that parse, look into, build, edit and inspect variants. */
@NullMarked
package dev.vaterite.runtime.library.variant;

import org.jspecify.annotations.NullMarked;
