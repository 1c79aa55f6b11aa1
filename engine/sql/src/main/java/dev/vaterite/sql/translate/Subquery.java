package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.parser.Form;
import java.util.List;

/** A sub-query within an expression. {@code subjects} are what IN, ANY or ALL compare with its rows. */
record Subquery(Form form, Plan plan, List<Expr> subjects) {
    DataType type() {
        return form == Form.Subquery.SCALAR ? plan.types().get(0) : DataType.BOOLEAN;
    }
}
