package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.Field;
import java.util.List;

/**
 * A table as the schema {@code flat} shows it: its own columns, and one for each path into its variants.
 *
 * @param expressions for each column, a path and a cast over the table's own columns
 */
public record FlatTable(List<Field> columns, List<Expr> expressions) {
    /** Takes the types from all rows of a plan that has not been optimised, unless they are known for its files. */
    public static FlatTable of(Plan rows, List<Field> columns, QueryContext context) {
        return context.runtime().service(Surveys.class, Surveys::new).flatten(rows, columns, context);
    }
}
