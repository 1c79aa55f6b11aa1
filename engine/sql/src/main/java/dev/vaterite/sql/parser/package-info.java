/** SQL text to Calcite's syntax tree, in which expressions are {@link dev.vaterite.sql.parser.Term}s. */
@NullMarked
package dev.vaterite.sql.parser;

import org.jspecify.annotations.NullMarked;
