/** What the readers of all formats share: a file and its version, what its name says, and its errors. */
@NullMarked
package dev.vaterite.runtime.format;

import org.jspecify.annotations.NullMarked;
