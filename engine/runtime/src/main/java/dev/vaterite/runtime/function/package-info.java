/** What a function is: one definition that validation, folding, execution and the reference all use. */
@NullMarked
package dev.vaterite.runtime.function;

import org.jspecify.annotations.NullMarked;
