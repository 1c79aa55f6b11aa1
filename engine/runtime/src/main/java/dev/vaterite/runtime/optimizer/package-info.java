/** Rewrites plans so that they read less and join in a sensible order. */
@NullMarked
package dev.vaterite.runtime.optimizer;

import org.jspecify.annotations.NullMarked;
