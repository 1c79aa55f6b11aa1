/** The scaffolding with which a function is declared in a few lines. */
@NullMarked
package dev.vaterite.runtime.library.define;

import org.jspecify.annotations.NullMarked;
