/** Which parts of a variant get columns of their own: inferred from a sample, or as the user lists them. */
@NullMarked
package dev.vaterite.runtime.write.shredding;

import org.jspecify.annotations.NullMarked;
