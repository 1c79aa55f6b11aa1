/** Calcite's validator, given our tables, types and functions: it resolves each name and types each expression. */
@NullMarked
package dev.vaterite.sql.validate;

import org.jspecify.annotations.NullMarked;
