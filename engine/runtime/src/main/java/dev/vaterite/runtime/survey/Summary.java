package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What SUMMARIZE lists: a row for each kind of value at each path of each column. */
public final class Summary {
    public static final List<Field> COLUMNS = List.of(
            new Field("column_name", DataType.VARCHAR),
            new Field("path", DataType.VARCHAR),
            new Field("type", DataType.VARCHAR),
            new Field("count", DataType.BIGINT),
            new Field("example", DataType.VARCHAR));

    private static final VariantPath EVERY_ELEMENT = VariantPath.of(List.of(new VariantPath.Wildcard()));

    private final List<List<@Nullable Object>> rows = new ArrayList<>();

    private Summary() {}

    /** Reads all rows of an optimised plan. */
    public static Batch of(Plan plan, List<Field> columns, QueryContext context) {
        List<Expr> variants =
                Exprs.columns(plan.types()).stream().map(Summary::asVariant).toList();
        List<PathTree> trees = Surveyor.survey(new Plan.Project(plan, variants), true, context);
        Summary summary = new Summary();
        for (int i = 0; i < columns.size(); i++) {
            summary.addColumn(columns.get(i), trees.get(i).root);
        }
        return JavaValues.toBatch(COLUMNS, summary.rows);
    }

    private static Expr asVariant(Expr column) {
        boolean fits = Casts.canCast(column.type(), DataType.VARIANT);
        return Exprs.cast(fits ? column : Exprs.cast(column, DataType.VARCHAR), DataType.VARIANT);
    }

    private void addColumn(Field column, PathNode root) {
        if (column.type().is(Kind.VARIANT) && root.tally.count() > 0) {
            addPath(column.name(), VariantPath.ROOT, root);
        } else {
            addRow(column.name(), VariantPath.ROOT, column.type().toString(), root, root.tally.kinds());
            addChildren(column.name(), VariantPath.ROOT, root);
        }
    }

    private void addPath(String column, VariantPath path, PathNode node) {
        node.tally.kinds().forEach(kind -> addRow(column, path, kind.name(), node, Set.of(kind)));
        addChildren(column, path, node);
    }

    private void addChildren(String column, VariantPath path, PathNode node) {
        if (node.elements != null) {
            addPath(column, path.concat(EVERY_ELEMENT), node.elements);
        }
        node.namedFields().forEach(field -> addPath(column, path.field(field.name()), field));
    }

    private void addRow(String column, VariantPath path, String type, PathNode node, Set<LogicalKind> kinds) {
        String example = node.tally.example(kinds);
        if (kinds.contains(LogicalKind.OBJECT) && node.isMap()) {
            example = "{…}";
        } else if (kinds.contains(LogicalKind.ARRAY) && node.isClosed()) {
            example = "[…]";
        }
        long count = kinds.stream().mapToLong(node.tally::count).sum();
        rows.add(Arrays.<@Nullable Object>asList(column, path.toString(), type, count, example));
    }
}
