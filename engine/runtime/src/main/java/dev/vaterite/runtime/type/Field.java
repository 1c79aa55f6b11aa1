package dev.vaterite.runtime.type;

import java.io.Serializable;
import java.util.List;

/** A named column of a table, or member of a row. */
public record Field(String name, DataType type) implements Serializable {
    public static List<DataType> types(List<Field> fields) {
        return fields.stream().map(Field::type).toList();
    }

    @Override
    public String toString() {
        return name + " " + type;
    }
}
