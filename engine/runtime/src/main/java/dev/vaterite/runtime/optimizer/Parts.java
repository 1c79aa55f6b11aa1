package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What is wanted of an operator's output. A part is a column, or a member or path of one, with the shape that is needed
 * of it. The parts are numbered in the order that they were first asked for.
 */
final class Parts {
    /** A larger argument of {@code variant_contains} is not worth describing to a reader. */
    private static final int MOST_SOUGHT_BYTES = 512;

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
            Shape needed = expression instanceof Expr.Call call ? neededBy(call) : Shape.WHOLE;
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

    /** How much a call looks at, of the one operand that is not a literal. */
    private static Shape neededBy(Expr.Call call) {
        if (call.is("is_null") || call.is("is_not_null")) {
            return call.operands().get(0).type().equals(DataType.VARIANT) ? Shape.PRESENCE : Shape.WHOLE;
        }
        return call.is("variant_contains")
                        && call.operands().get(1) instanceof Expr.Literal literal
                        && literal.value() instanceof Variant part
                        && part.length() <= MOST_SOUGHT_BYTES
                ? containing(part)
                : Shape.WHOLE;
    }

    private static Shape containing(Variant part) {
        if (!part.type().isContainer() || part.size() == 0) {
            return Shape.WHOLE;
        }
        Stream<Shape> pieces = part.type() == VariantType.OBJECT
                ? part.fields().entrySet().stream()
                        .map(field -> containing(field.getValue()).under(VariantPath.ROOT.field(field.getKey())))
                : part.elements().stream().map(element -> Shape.ofChildren(containing(element)));
        return pieces.reduce(Shape.PRESENCE, Shape::union);
    }
}
