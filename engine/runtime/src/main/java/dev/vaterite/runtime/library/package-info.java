/** The registry of functions. */
@NullMarked
package dev.vaterite.runtime.library;

import org.jspecify.annotations.NullMarked;
