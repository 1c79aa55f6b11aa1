package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.TableFunction;
import java.util.List;

/** Lists the table functions. */
public final class TableFunctions {
    private TableFunctions() {}

    public static List<TableFunction> all() {
        return List.of();
    }
}
