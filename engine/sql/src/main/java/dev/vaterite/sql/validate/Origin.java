package dev.vaterite.sql.validate;

import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.TableAddress;
import java.util.List;
import org.apache.calcite.sql.SqlWithItem;

/** Where the rows of a name or a path in FROM come from. */
public sealed interface Origin {
    record Stored(TableAddress address, List<Field> columns) implements Origin {}

    record View(ValidatedQuery query) implements Origin {}

    /** A table of the schema {@code flat}, over the rows of its namesake in {@code main}. */
    record Flat(TableAddress.Name name, Origin main) implements Origin {}

    record CommonTable(SqlWithItem item) implements Origin {}

    /** A recursive common table, named within itself. */
    record LastRound(SqlWithItem item) implements Origin {}
}
