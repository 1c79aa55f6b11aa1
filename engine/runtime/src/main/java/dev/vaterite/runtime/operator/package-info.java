/** Runs plans: the streaming operators, and the wiring of the blocking ones. */
@NullMarked
package dev.vaterite.runtime.operator;

import org.jspecify.annotations.NullMarked;
