package dev.vaterite.runtime.file;

import dev.vaterite.runtime.type.Field;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns of a file.
 *
 * @param stored how many of them, from the first, are in the file. The others come from its folders
 */
record Layout(List<Field> columns, int stored) implements Serializable {
    /** A stored column hides a folder's key of the same name, so that {@code v=2/} cannot hide a JSON file's rows. */
    static Layout of(List<Field> stored, List<Field> fromFolders) {
        List<Field> columns = new ArrayList<>(stored);
        for (Field key : fromFolders) {
            if (columns.stream().noneMatch(column -> column.name().equalsIgnoreCase(key.name()))) {
                columns.add(key);
            }
        }
        return new Layout(List.copyOf(columns), stored.size());
    }
}
