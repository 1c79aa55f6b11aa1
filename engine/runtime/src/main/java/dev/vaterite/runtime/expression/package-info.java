/** Evaluates expressions over batches. Each object here belongs to one thread at a time. */
@NullMarked
package dev.vaterite.runtime.expression;

import org.jspecify.annotations.NullMarked;
