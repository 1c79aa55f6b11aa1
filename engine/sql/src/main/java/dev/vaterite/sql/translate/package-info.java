/** A validated query to a plain {@link dev.vaterite.runtime.plan.Plan}, in which sub-queries have become joins. */
@NullMarked
package dev.vaterite.sql.translate;

import org.jspecify.annotations.NullMarked;
