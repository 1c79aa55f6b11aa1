package dev.vaterite.runtime.file;

import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileFormat;
import java.io.Serializable;

/**
 * A file of a table.
 *
 * @param name the path as the query reached it, with {@code /} between folders; the value of {@code _file}
 */
record FoundFile(String name, DataFile file, FileFormat format) implements Serializable {}
