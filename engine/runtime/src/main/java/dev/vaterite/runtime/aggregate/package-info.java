/** GROUP BY: each thread fills a table of its own, and the tables are merged in parallel, through disk if need be. */
@NullMarked
package dev.vaterite.runtime.aggregate;

import org.jspecify.annotations.NullMarked;
