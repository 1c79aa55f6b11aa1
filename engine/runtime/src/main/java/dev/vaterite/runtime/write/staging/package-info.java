/** Files and folders that appear whole or not at all. */
@NullMarked
package dev.vaterite.runtime.write.staging;

import org.jspecify.annotations.NullMarked;
