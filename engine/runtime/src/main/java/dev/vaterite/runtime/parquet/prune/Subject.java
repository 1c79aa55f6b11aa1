package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.parquet.column.PathTarget;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The column in a condition, as the leaf whose statistics describe it.
 *
 * @param expression the column, perhaps under casts
 * @param value the {@code value} beside a shredded leaf. Statistics describe the column only where it holds nothing
 * @param wholeVariant whether the column is a variant itself, in which a leaf's NULL may be a variant null
 */
record Subject(Expr expression, Node.Leaf leaf, Node.@Nullable Leaf value, boolean wholeVariant) {
    /** The subject that an operand is, or null if no leaf's statistics describe it. */
    static @Nullable Subject of(Expr operand, List<ScanColumn> columns, Footer footer) {
        Expr inner = operand;
        while (inner instanceof Expr.Cast cast) {
            inner = cast.operand();
        }
        ScanColumn column = inner instanceof Expr.Column reference ? columns.get(reference.index()) : null;
        if (column == null
                || !footer.schema().members().containsKey(column.column().name())) {
            return null;
        }
        Node node = footer.resolve(column);
        if (node instanceof Node.VariantRoot root) {
            PathTarget target = PathTarget.of(root, column.path());
            return target.isReached() && target.node().typed() instanceof Node.Leaf typed
                    ? new Subject(
                            operand,
                            typed,
                            target.node().value(),
                            column.path().steps().isEmpty())
                    : null;
        }
        return node instanceof Node.Leaf leaf && leaf.type().equals(inner.type())
                ? new Subject(operand, leaf, null, false)
                : null;
    }

    boolean isCast() {
        return expression instanceof Expr.Cast;
    }

    /** Whether the leaf's order is the order in which the expression's values compare with a literal. */
    boolean keepsOrderAgainst(Expr.Literal literal) {
        for (Expr step = expression; step instanceof Expr.Cast cast; step = cast.operand()) {
            if (!isAlike(cast.type())) {
                return false;
            }
        }
        return isAlike(literal.type())
                || literal.type().is(Kind.VARIANT) && expression.type().is(Kind.VARIANT) && !wholeVariant;
    }

    /** Rounding keeps order, but text against numbers or dates does not, nor do time zones, whose clocks go back. */
    private boolean isAlike(DataType other) {
        return family(leaf.type().kind()) == family(other.kind())
                && !other.kind().isNested();
    }

    private static Kind family(Kind kind) {
        return kind.isNumber() ? Kind.DECIMAL : kind == Kind.DATE ? Kind.TIMESTAMP : kind;
    }

    /** The expression over a column of bounds instead. A bound that does not convert becomes unknown. */
    Expr over(int bounds) {
        return expression.rewrite(node -> node instanceof Expr.Cast cast
                ? new Expr.Cast(cast.operand(), cast.type(), true, cast.place())
                : new Expr.Column(bounds, node.type()));
    }

    /** Bounds of the leaf, as the column would hold them. */
    Vector asColumn(FlatVector bounds) {
        return expression.contains(node -> node.type().is(Kind.VARIANT)) ? new ShreddedVector(bounds, null) : bounds;
    }
}
