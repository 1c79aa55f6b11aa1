package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.variant.VariantPath;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One output of a scan: a table's column, or a part of it.
 *
 * @param members the ROW members to step into first, by name
 * @param path the singular path to follow from there, if that is a VARIANT
 * @param shape how much of the resulting variant is needed
 */
public record ScanColumn(Field column, List<String> members, VariantPath path, Shape shape) implements Serializable {
    public static ScanColumn whole(Field column) {
        return new ScanColumn(column, List.of(), VariantPath.ROOT, Shape.WHOLE);
    }

    /** This output as an expression over the whole column, for readers that cannot do better. */
    public Expr over(Expr wholeColumn) {
        Expr part = wholeColumn;
        for (String member : members) {
            part = new Expr.Member(
                    part,
                    part.type().fields().stream().map(Field::name).toList().indexOf(member));
        }
        return Exprs.lookup(part, path);
    }

    public DataType type() {
        return over(new Expr.Column(0, column.type())).type();
    }

    /** A path as it follows a column's name in SQL. */
    public static String spell(VariantPath path) {
        return path.toString().replaceFirst("^\\$\\.", ":").replaceFirst("^\\$", "");
    }

    /** Such as {@code v:commit.collection}. */
    @Override
    public String toString() {

        return column.name()
                + members.stream().map(member -> "." + member).collect(Collectors.joining())
                + spell(path)
                + shape;
    }
}
