/** What a running query draws on: threads, memory, settings and cancellation. */
@NullMarked
package dev.vaterite.runtime.context;

import org.jspecify.annotations.NullMarked;
