package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What is wanted of an operator's output. A part is a column, or a member or path of one, with the shape that is needed
 * of it. The parts are numbered in the order that they were first asked for.
 */
final class Parts {
    private final Map<Expr, Integer> indexes = new LinkedHashMap<>();
    private final List<Shape> shapes = new ArrayList<>();

    static Parts all(Plan plan) {
        Parts parts = new Parts();
        Exprs.columns(plan.types()).forEach(parts::use);
        return parts;
    }

    /** The column that a part is a part of. */
    static int column(Expr part) {
        return part instanceof Expr.Column column
                ? column.index()
                : column(part.operands().get(0));
    }

    static boolean isPart(Expr expression) {
        return expression instanceof Expr.Column
                || ((expression instanceof Expr.Lookup || expression instanceof Expr.Member)
                        && isPart(expression.operands().get(0)));
    }

    /** A scan's column, with the last step of a part taken into it. */
    static ScanColumn step(ScanColumn outer, Expr part, Shape shape) {
        List<String> members = new ArrayList<>(outer.members());
        if (part instanceof Expr.Member member) {
            members.add(member.field().name());
        }
        VariantPath path = part instanceof Expr.Lookup lookup ? outer.path().concat(lookup.path()) : outer.path();
        return new ScanColumn(outer.column(), List.copyOf(members), path, shape);
    }

    List<Expr> list() {
        return List.copyOf(indexes.keySet());
    }

    Shape shape(Expr part) {
        return shapes.get(Objects.requireNonNull(indexes.get(part)));
    }

    int size() {
        return shapes.size();
    }

    /** Asks for all that an expression reads, and restates it over the parts. */
    Expr use(Expr expression) {
        return use(expression, Shape.WHOLE);
    }

    /** Likewise, when only this shape of the expression's value is needed. */
    Expr use(Expr expression, Shape shape) {
        if (!isPart(expression)) {
            boolean testsNull = expression instanceof Expr.Call call
                    && (call.is("is_null") || call.is("is_not_null"))
                    && call.operands().get(0).type().equals(DataType.VARIANT);
            Shape needed = testsNull ? Shape.PRESENCE : Shape.WHOLE;
            return expression.withOperands(expression.operands().stream()
                    .map(operand -> use(operand, needed))
                    .toList());
        }
        Expr part = expression.rewrite(
                node -> node instanceof Expr.Lookup lookup ? Exprs.lookup(lookup.operand(), lookup.path()) : node);
        int index = indexes.computeIfAbsent(part, unused -> shapes.size());
        if (index == shapes.size()) {
            shapes.add(shape);
        } else {
            shapes.set(index, shapes.get(index).union(shape));
        }
        return new Expr.Column(index, part.type());
    }
}
