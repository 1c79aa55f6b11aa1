/** The JDBC driver for {@code jdbc:vaterite:} URLs, on Avatica. Results are read straight from the engine's batches. */
@NullMarked
package dev.vaterite.jdbc;

import org.jspecify.annotations.NullMarked;
