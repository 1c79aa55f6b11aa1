package dev.vaterite.sql.parser;

import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlNode;

/** A parsed statement. */
public sealed interface Statement {
    /** A statement around a query. */
    sealed interface WithQuery extends Statement {
        SqlNode query();
    }

    record Query(SqlNode query) implements WithQuery {}

    record Explain(SqlNode query, boolean analyze) implements WithQuery {}

    record Describe(SqlNode query) implements WithQuery {}

    record Summarize(SqlNode query) implements WithQuery {}

    /** {@code options} are by lower-case name. */
    record Copy(SqlNode query, String path, Map<String, List<String>> options) implements WithQuery {}

    record ShowTables() implements Statement {}

    record ShowFunctions() implements Statement {}

    record Set(String name, String value) implements Statement {}

    /** {@code text} is what is kept, and {@code query} the same with its places in this statement. */
    record CreateView(String name, String text, SqlNode query, boolean replace, boolean temporary)
            implements Statement {}

    record DropView(String name, boolean ifExists) implements Statement {}
}
