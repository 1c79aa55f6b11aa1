package dev.vaterite.sql.translate;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.validate.Operations;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlSetOperator;

/** UNION, INTERSECT and EXCEPT, in which NULL equals NULL. */
record SetOperations(Operations operations) {
    static Plan unionAll(List<Plan> inputs) {
        return inputs.size() == 1 ? inputs.get(0) : new Plan.Union(inputs);
    }

    Plan combine(SqlSetOperator operator, List<Plan> written) {
        List<DataType> types =
                Operations.commonRow(written.stream().map(Plan::types).toList());
        List<Plan> inputs = Parts.map(written, input -> Parts.cast(input, types));
        if (operator.kind == SqlKind.UNION) {
            return operator.isAll() ? unionAll(inputs) : Parts.distinct(unionAll(inputs));
        }
        JoinKind kind = operator.kind == SqlKind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
        if (!operator.isAll()) {
            return match(kind, Parts.distinct(inputs.get(0)), inputs.get(1));
        }
        // Once its copies are numbered, the nth copy of a row meets only the nth on the other side.
        List<Plan> numbered = Parts.map(inputs, input -> Parts.numbered(input, Parts.columns(input), List.of()));
        return new Plan.Project(match(kind, numbered.get(0), numbered.get(1)), Exprs.columns(types));
    }

    private Plan match(JoinKind kind, Plan left, Plan right) {
        return Parts.join(
                kind,
                left,
                right,
                Exprs.and(same(
                        operations,
                        Parts.columns(left),
                        Parts.columns(right, left.types().size()))));
    }

    /** That each value is not distinct from its partner. */
    static List<Expr> same(Operations operations, List<Expr> left, List<Expr> right) {
        return IntStream.range(0, left.size())
                .mapToObj(i -> operations.call("is_not_distinct_from", left.get(i), right.get(i)))
                .toList();
    }
}
