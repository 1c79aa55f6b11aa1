/** What the output formats share, and the two that are text. */
@NullMarked
package dev.vaterite.runtime.write.format;

import org.jspecify.annotations.NullMarked;
