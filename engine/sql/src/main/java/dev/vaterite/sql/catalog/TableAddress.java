package dev.vaterite.sql.catalog;

/** How a statement refers to a table, so that it can be found again each time the statement runs. */
public sealed interface TableAddress {
    /** A table or a view in the schema {@code main}. */
    record Name(String name) implements TableAddress {}

    /** The same in the schema {@code flat}. */
    record Flat(Name main) implements TableAddress {}

    /** A file, a folder or a glob. */
    record Location(String path) implements TableAddress {}

    /** Files read as JSON whatever their names. */
    record Json(String path, boolean skipBadRows) implements TableAddress {}
}
