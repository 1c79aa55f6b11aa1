/** The serialisable description of a query that the SQL layer makes and the operators run. */
@NullMarked
package dev.vaterite.runtime.plan;

import org.jspecify.annotations.NullMarked;
