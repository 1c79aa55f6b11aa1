/** Reads a statement's result a row at a time, for JDBC and the embedding API alike. */
@NullMarked
package dev.vaterite.sql.result;

import org.jspecify.annotations.NullMarked;
