/** COPY: a query's rows, cut into pieces that are encoded in parallel and written in order. */
@NullMarked
package dev.vaterite.runtime.write;

import org.jspecify.annotations.NullMarked;
