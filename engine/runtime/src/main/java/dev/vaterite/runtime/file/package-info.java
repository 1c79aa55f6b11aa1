/** Tables made of files: finding them, uniting their columns, and keeping a connection inside its folder. */
@NullMarked
package dev.vaterite.runtime.file;

import org.jspecify.annotations.NullMarked;
