/** The command line. */
@NullMarked
package dev.vaterite.cli;

import org.jspecify.annotations.NullMarked;
