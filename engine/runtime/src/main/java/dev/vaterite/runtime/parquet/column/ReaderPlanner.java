package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.page.LeafReader;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.PathLookup;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Chooses the leaves that scan columns need in one row group, and builds one split's readers over them. */
public final class ReaderPlanner {
    private static final ColumnReader NOTHING =
            (chosen, slots) -> ConstantVector.ofNull(DataType.VARIANT, chosen.count());

    private final RowGroupEntry group;
    private final Function<Node.Leaf, LeafReader> opener;
    private final Map<Integer, LeafReader> leaves = new LinkedHashMap<>();
    private final Map<Integer, MetadataReader> metadata = new HashMap<>();
    private final Map<Integer, ResidualReader> residuals = new HashMap<>();

    /** In the order of planning. Their levels come free, so they serve as witnesses. */
    private final List<LeafReader> certain = new ArrayList<>();

    public ReaderPlanner(RowGroupEntry group, Function<Node.Leaf, LeafReader> opener) {
        this.group = group;
        this.opener = opener;
    }

    /** Every leaf that the readers so far may use. */
    public Collection<LeafReader> leaves() {
        return leaves.values();
    }

    /** The leaves that are decoded whenever a column that they belong to is. */
    public Set<LeafReader> certainLeaves() {
        return new LinkedHashSet<>(certain);
    }

    /** A reader of a scan column, whose path starts at {@code node}. */
    public ColumnReader plan(Node node, ScanColumn column) {
        if (!(node instanceof Node.VariantRoot root)) {
            ColumnReader whole = whole(node);
            if (node.type().equals(column.type())) {
                return whole;
            }
            // An interval is one leaf, which has members all the same.
            int member = node.type().fields().stream()
                    .map(Field::name)
                    .toList()
                    .indexOf(column.members().get(column.members().size() - 1));
            return (chosen, slots) -> whole.read(chosen, slots).asRows().member(member);
        }
        if (column.path().steps().isEmpty()) {
            return variant(root, column.shape());
        }
        PathTarget target = PathTarget.of(root, column.path());
        Node.Shredded source =
                target.isOnlyInValue() ? new Node.Shredded(target.node().value(), null) : target.node();
        ColumnReader reader = shredded(source, root, column.shape().under(target.rest()));
        if (target.isReached() || reader == NOTHING) {
            return reader;
        }
        PathLookup lookup = new PathLookup(target.rest(), metadata(root).keyIds());
        return (chosen, slots) -> lookup.apply(reader.read(chosen, slots));
    }

    private ColumnReader whole(Node node) {
        int mark = certain.size();
        if (node instanceof Node.Leaf leaf) {
            if (group.isEmpty(leaf)) {
                return (chosen, slots) -> ConstantVector.ofNull(leaf.type(), chosen.count());
            }
            LeafReader reader = leaf(leaf);
            certain.add(reader);
            return (chosen, slots) -> Slots.values(reader, chosen, slots);
        }
        if (node instanceof Node.Struct struct) {
            List<ColumnReader> members = new ArrayList<>();
            for (Node member : struct.members().values()) {
                members.add(whole(member));
            }
            return new StructReader(struct.type(), struct.nesting(), witness(struct, mark), members);
        }
        if (node instanceof Node.Repeated list) {
            ColumnReader element = whole(list.element());
            return new ListReader(list, witness(list, mark), element);
        }
        if (node instanceof Node.VariantRoot root) {
            return variant(root, Shape.WHOLE);
        }
        throw Failures.unsupported(((Node.Unreadable) node).reason());
    }

    private ColumnReader variant(Node.VariantRoot root, Shape shape) {
        int mark = certain.size();
        ColumnReader content = shredded(root.content(), root, shape);
        return new VariantRootReader(root.nesting(), witness(root, mark), content);
    }

    private ColumnReader shredded(Node.Shredded node, Node.VariantRoot root, Shape shape) {
        Node typedNode = node.typed();
        ColumnReader typed = typedNode == null || typedNode instanceof Node.Leaf leaf && group.isEmpty(leaf)
                ? null
                : typed(typedNode, root, shape, !group.isEmpty(node.value()));
        Node.Leaf value = node.value();
        if (value == null || group.isEmpty(value)) {
            return typed == null ? NOTHING : new ShreddedReader(typed, null, false);
        }
        MetadataReader keys = metadata(root);
        ResidualReader residual =
                residuals.computeIfAbsent(value.index(), unused -> new ResidualReader(leaf(value), keys));
        boolean forUntypedOnly = typed != null
                && !shape.whole()
                && (!(typedNode instanceof Node.Struct object)
                        || shape.children() == null
                                && object.members()
                                        .keySet()
                                        .containsAll(shape.fields().keySet()));
        if (!forUntypedOnly) {
            certain.add(leaf(value));
        }
        return typed == null ? residual::readAlone : new ShreddedReader(typed, residual, forUntypedOnly);
    }

    private ColumnReader typed(Node node, Node.VariantRoot root, Shape shape, boolean hasResidual) {
        int mark = certain.size();
        if (node instanceof Node.Struct object) {
            List<Field> fields = new ArrayList<>();
            List<ColumnReader> readers = new ArrayList<>();
            for (Map.Entry<String, Node> field : object.members().entrySet()) {
                Shape needed = shape.field(field.getKey());
                ColumnReader reader =
                        needed == null ? NOTHING : shredded((Node.Shredded) field.getValue(), root, needed);
                // A field with no values still hides one of its name in the residual.
                if (reader != NOTHING || needed != null && hasResidual) {
                    fields.add(new Field(field.getKey(), DataType.VARIANT));
                    readers.add(reader);
                }
            }
            return new StructReader(DataType.row(fields), object.nesting(), witness(object, mark), readers);
        }
        if (node instanceof Node.Repeated array) {
            Shape needed = shape.element();
            ColumnReader element = needed == null ? NOTHING : shredded((Node.Shredded) array.element(), root, needed);
            return new ListReader(array, witness(array, mark), element);
        }
        return whole(node);
    }

    /** A leaf whose levels describe a group: one planned since {@code mark}, or else the group's smallest. */
    private LeafReader witness(Node node, int mark) {
        if (certain.size() == mark) {
            Node.Leaf smallest = node.leaves()
                    .min(Comparator.comparingLong(group::bytes))
                    .orElseThrow(() -> Failures.unsupported("a group has no column that can be read"));
            certain.add(leaf(smallest));
        }
        return certain.get(mark);
    }

    private MetadataReader metadata(Node.VariantRoot root) {
        return metadata.computeIfAbsent(root.metadata().index(), unused -> new MetadataReader(leaf(root.metadata())));
    }

    private LeafReader leaf(Node.Leaf leaf) {
        return leaves.computeIfAbsent(leaf.index(), unused -> opener.apply(leaf));
    }
}
