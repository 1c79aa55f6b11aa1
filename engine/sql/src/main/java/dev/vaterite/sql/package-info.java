/** SQL over a folder of files: a {@link dev.vaterite.sql.Session} prepares statements and runs them. */
@NullMarked
package dev.vaterite.sql;

import org.jspecify.annotations.NullMarked;
