/** Functions that give rows. */
@NullMarked
package dev.vaterite.runtime.library.table;

import org.jspecify.annotations.NullMarked;
