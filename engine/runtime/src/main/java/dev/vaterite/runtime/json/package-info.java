/** Reads JSON files: checks every row, and builds only the parts that a query asks for. */
@NullMarked
package dev.vaterite.runtime.json;

import org.jspecify.annotations.NullMarked;
