/** SQL types, and how their values are stored. */
@NullMarked
package dev.vaterite.runtime.type;

import org.jspecify.annotations.NullMarked;
