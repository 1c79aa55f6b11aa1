/** How operators keep rows: in their share of memory, and beyond it in temporary files. */
@NullMarked
package dev.vaterite.runtime.spill;

import org.jspecify.annotations.NullMarked;
