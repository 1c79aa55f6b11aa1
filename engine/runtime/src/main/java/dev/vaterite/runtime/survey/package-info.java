/** Surveys what all rows hold at each path of a variant, for the schema {@code flat} and for SUMMARIZE. */
@NullMarked
package dev.vaterite.runtime.survey;

import org.jspecify.annotations.NullMarked;
