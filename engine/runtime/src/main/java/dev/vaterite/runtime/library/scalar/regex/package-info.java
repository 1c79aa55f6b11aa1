/** Regular expressions in the syntax of RE2, matched in time that is linear in the text. */
@NullMarked
package dev.vaterite.runtime.library.scalar.regex;

import org.jspecify.annotations.NullMarked;
