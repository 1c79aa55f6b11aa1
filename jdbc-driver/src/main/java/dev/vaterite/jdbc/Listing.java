package dev.vaterite.jdbc;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.sql.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A small table that the driver fills row by row. */
final class Listing {
    private final List<Field> columns;
    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    Listing(List<Field> columns) {
        this.columns = columns;
    }

    /** From names between spaces. A column is text unless its name ends in {@code :int} or another Java primitive. */
    Listing(String heading) {
        this(Arrays.stream(heading.split(" ", -1)).map(Listing::column).toList());
    }

    /** Values that are left out at the end are NULL. */
    void add(@Nullable Object... values) {
        rows.add(Arrays.asList(Arrays.copyOf(values, columns.size())));
    }

    Outcome outcome() {
        return new Outcome.Rows(columns, BatchCursor.of(List.of(JavaValues.toBatch(columns, rows))));
    }

    private static Field column(String text) {
        String[] parts = text.split(":", -1);
        return new Field(
                parts[0],
                switch (parts[parts.length - 1]) {
                    case "boolean" -> DataType.BOOLEAN;
                    case "short" -> DataType.SMALLINT;
                    case "int" -> DataType.INTEGER;
                    case "long" -> DataType.BIGINT;
                    default -> DataType.VARCHAR;
                });
    }
}
