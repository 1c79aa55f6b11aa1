package dev.vaterite.runtime.json;

import dev.vaterite.runtime.json.WantedPaths.Node;
import dev.vaterite.runtime.json.WantedPaths.Target;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes scanned values into a vector that is shredded as far as the query's shape goes. The codec builds the rest. */
final class ColumnLoader {
    /** Bounds the spans of one window's array elements, were every other byte an element. */
    private static final long MOST_ELEMENT_CELLS = 1 << 23;

    private final TextWindow window;
    private final RowSpans spans;
    private final ParsedValues parsed;
    private final Map<Shape, ColumnLoader> elementLoaders = new HashMap<>();

    ColumnLoader(TextWindow window, RowSpans spans) {
        this.window = window;
        this.spans = spans;
        this.parsed = new ParsedValues(window, spans);
    }

    /** The values, at a path from the root, of the first {@code count} rows. */
    Vector load(Target target, VariantPath path, Shape shape, int[] rows, int count) {
        Vector typed = target.rest().steps().isEmpty() ? typed(target.node(), path, shape, rows, count) : null;
        if (typed == null) {
            return parsed.build(target, path, shape, rows, count, null);
        }
        boolean[] untyped = typed.nulls();
        for (int i = 0; untyped != null && i < count; i++) {
            if (untyped[i] && spans.start(rows[i], target.node().slot) != RowSpans.ABSENT) {
                return new ShreddedVector(typed, parsed.build(target, path, shape, rows, count, untyped));
            }
        }
        return new ShreddedVector(typed, null);
    }

    private @Nullable Vector typed(Node node, VariantPath path, Shape shape, int[] rows, int count) {
        Shape element = shape.children();
        if (element != null) {
            return arrays(node, element, rows, count);
        }
        return shape.fields().isEmpty()
                ? new PlainValues(window.bytes, spans, node.slot, rows, count).typed()
                : objects(node, path, shape, rows, count);
    }

    private Vector objects(Node node, VariantPath path, Shape shape, int[] rows, int count) {
        List<Field> fields = new ArrayList<>();
        List<Vector> members = new ArrayList<>();
        shape.fields().forEach((name, inner) -> {
            fields.add(new Field(name, DataType.VARIANT));
            members.add(load(new Target(node.field(name), VariantPath.ROOT), path.field(name), inner, rows, count));
        });
        return new RowVector(DataType.row(fields), count, members, notOpenedBy('{', node, rows, count));
    }

    /** Scans the arrays again, now with each element as a row. */
    private @Nullable Vector arrays(Node node, Shape element, int[] rows, int count) {
        ColumnLoader loader = elementLoaders.computeIfAbsent(
                element, shape -> new ColumnLoader(window, new RowSpans(new WantedPaths(shape))));
        RowSpans elements = loader.spans;
        byte[] text = window.bytes;
        if ((long) text.length * elements.root.endSlot > MOST_ELEMENT_CELLS) {
            return null;
        }
        RowScanner scanner = new RowScanner(elements, true);
        boolean[] others = notOpenedBy('[', node, rows, count);
        int[] offsets = new int[count];
        int[] lengths = new int[count];
        elements.clear();
        for (int i = 0; i < count; i++) {
            offsets[i] = elements.rows();
            if (others == null || !others[i]) {
                scanner.elements(text, spans.start(rows[i], node.slot));
            }
            lengths[i] = elements.rows() - offsets[i];
        }
        Target whole = new Target(elements.root, VariantPath.ROOT);
        Vector values =
                loader.load(whole, VariantPath.ROOT, element, Selection.run(0, elements.rows()), elements.rows());
        return new ArrayVector(DataType.array(DataType.VARIANT), count, offsets, lengths, values, others);
    }

    private boolean @Nullable [] notOpenedBy(char bracket, Node node, int[] rows, int count) {
        boolean[] others = new boolean[count];
        boolean any = false;
        for (int i = 0; i < count; i++) {
            int start = spans.start(rows[i], node.slot);
            others[i] = start < 0 || window.bytes[start] != bracket;
            any |= others[i];
        }
        return any ? others : null;
    }
}
