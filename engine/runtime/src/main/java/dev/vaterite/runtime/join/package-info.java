/** Joins: the right side is built into a table, in parts if need be, and the left side probes it. */
@NullMarked
package dev.vaterite.runtime.join;

import org.jspecify.annotations.NullMarked;
