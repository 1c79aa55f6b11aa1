package dev.vaterite.sql.parser;

import dev.vaterite.runtime.function.AggregateFunction;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.TableAddress;
import org.apache.calcite.sql.validate.SqlValidatorNamespace;

/** What a {@link Term} does with its operands. */
public sealed interface Form {
    record Constant(Expr.Literal literal) implements Form {}

    /** Such as {@code DATE '2024-03-01'}: a constant whose value may depend on the session's time zone. */
    record Typed(DataType type, String text) implements Form {}

    record Parameter(int index) implements Form {}

    /** A resolved name: a column of an item in FROM, by position. {@code _file} and {@code _row} follow the others. */
    record Column(SqlValidatorNamespace source, int index, Field field) implements Form {}

    record Call(ScalarFunction function) implements Form {}

    /** {@code place} is the operand as it was written, if it is a column or a path. */
    record Cast(DataType type, boolean lenient, String place) implements Form {}

    /** {@code x.name} or {@code x:name}. */
    record Key(String name) implements Form {}

    /** One item of an ORDER BY. */
    record Ordering(boolean descending, boolean nullsFirst) implements Form {}

    /** Its operands are a list of arguments, a list of orderings, and a filter. */
    record Aggregate(AggregateFunction function, boolean distinct) implements Form {}

    /** A call whose last operand is a window. */
    sealed interface Over extends Form {}

    /** An aggregate's operands, then a window. */
    record AggregateOver(Aggregate aggregate) implements Over {}

    /** A list of arguments, then a window. */
    record PositionOver(WindowCall.Positional function, boolean ignoreNulls) implements Over {}

    /** Whether a comparison holds between the first operands and any row of the last, a query. IN and ALL come to this. */
    record AnyRow(ScalarFunction comparison) implements Form {}

    /** A table function in FROM. */
    record Rows(TableFunction function) implements Form {}

    /** Files in FROM. */
    record Files(TableAddress address) implements Form {}

    /** Its one operand is a query. */
    enum Subquery implements Form {
        SCALAR,
        EXISTS
    }

    /** What cannot be a function of the registry, for it skips operands or depends on more than their values. */
    enum Construct implements Form {
        AND,
        OR,
        /** Pairs of condition and result, then the result for other rows. */
        CASE,
        COALESCE,
        /** The operand as a BOOLEAN. */
        CONDITION,
        /** The operand as a VARIANT, parsed if it is text. */
        DOCUMENT,
        /** {@code x[key]}. */
        ITEM,
        GROUPING
    }

    /** What needs the whole SELECT to be spelled out, and is gone once its names are resolved. */
    enum Shorthand implements Form {
        /** GROUP BY ALL and ORDER BY ALL. */
        ALL_KEYS,
        /** A star, then the names that it leaves out. */
        STAR_EXCLUDE,
        /** The keys of DISTINCT ON. It stands in for QUALIFY. */
        DISTINCT_ON
    }
}
