package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.operator.PlanRunner;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Adds vectors of variants to a tree, in whatever encoding they come and without rebuilding any. For one thread. */
final class Surveyor {
    private static final @Nullable PathNode[] USED_ONCE = {};

    private final PathTree tree;
    private final ChildCursor cursor = new ChildCursor();
    private VariantMetadata[] metadataTable = {};

    /** For each metadata that rows share, the path that each key id last led to. */
    private @Nullable PathNode[] @Nullable [] resolvedByMetadata = {};

    private VariantMetadata metadata = VariantMetadata.EMPTY;
    private @Nullable PathNode[] resolved = USED_ONCE;
    private long shreddedObjects;

    Surveyor(PathTree tree) {
        this.tree = tree;
    }

    /** The finished tree of each column of a plan, all of which are VARIANT. */
    static List<PathTree> survey(Plan plan, boolean detailed, QueryContext context) {
        List<Sink> sinks = PlanRunner.run(plan, context)
                .consume(
                        context,
                        () -> new Sink(plan.types().stream()
                                .map(unused -> new Surveyor(new PathTree(detailed)))
                                .toList()));
        return IntStream.range(0, plan.types().size())
                .mapToObj(column -> {
                    PathTree whole = new PathTree(detailed);
                    sinks.forEach(sink -> whole.merge(sink.columns().get(column).tree));
                    return whole.trim();
                })
                .toList();
    }

    private record Sink(List<Surveyor> columns) implements Consumer<Batch> {
        @Override
        public void accept(Batch batch) {
            for (int i = 0; i < columns.size(); i++) {
                columns.get(i).add(columns.get(i).tree.root, batch.column(i));
            }
        }
    }

    static int countValues(Vector values) {
        boolean[] nulls = values.nulls();
        int count = values.size();
        for (int row = 0; nulls != null && row < values.size(); row++) {
            count -= nulls[row] ? 1 : 0;
        }
        return count;
    }

    /** Adds the rows that are not NULL, unless the path is not followed. */
    void add(@Nullable PathNode node, Vector variants) {
        if (node == null) {
            return;
        }
        Vector values = DictionaryVector.unwrap(variants);
        if (!(values instanceof ShreddedVector shredded)) {
            addEncoded(node, values.asVariants(), null);
            return;
        }
        Vector typed = shredded.typed();
        VariantVector residual = shredded.residual();
        switch (typed.type().kind()) {
            case ROW -> addObjects(node, typed.asRows(), residual);
            case ARRAY -> addArrays(node, typed.asArrays());
            default -> Leaves.add(node.tally, typed);
        }
        boolean[] untyped = typed.nulls();
        if (residual != null && untyped != null) {
            addEncoded(node, residual, untyped);
        }
    }

    private void addArrays(PathNode node, ArrayVector arrays) {
        node.tally.add(LogicalKind.ARRAY, countValues(arrays));
        if (tree.detailed) {
            Vector elements = arrays.packed().elements();
            if (elements.size() > 0) {
                add(tree.elements(node), ShreddedVector.orVariantNull(elements));
            }
        }
    }

    private void addObjects(PathNode node, RowVector objects, @Nullable VariantVector residual) {
        node.tally.add(LogicalKind.OBJECT, countValues(objects));
        List<String> names = objects.type().fields().stream().map(Field::name).toList();
        for (int i = 0; i < names.size() && !node.isClosed(); i++) {
            Vector member = objects.member(i);
            if (countValues(member) > 0) {
                add(tree.field(node, names.get(i)), member);
            }
        }
        if (residual != null && countValues(residual) > 0) {
            addOtherFields(node, objects, names, residual);
        }
    }

    /** A path reads a shredded field from its own columns alone, so one that the residual repeats does not count. */
    private void addOtherFields(PathNode node, RowVector objects, List<String> shredded, VariantVector residual) {
        long mark = ++shreddedObjects;
        for (String name : shredded) {
            byte[] key = name.getBytes(StandardCharsets.UTF_8);
            PathNode field = node.find(key, 0, key.length);
            if (field != null) {
                field.shreddedIn = mark;
            }
        }
        byte[] bytes = residual.data();
        for (int row = 0; row < residual.size() && !node.isClosed(); row++) {
            if (objects.isNull(row) || residual.isNull(row)) {
                continue;
            }
            ShreddedVector.requireObject(residual, row);
            useMetadataOf(residual, row);
            for (cursor.openAsStored(bytes, residual.position(row)); !node.isClosed() && cursor.next(); ) {
                PathNode field = known(node, cursor.keyId());
                if (field == null && !shredded.contains(metadata.key(cursor.keyId()))) {
                    field = create(node, cursor.keyId());
                }
                if (field != null && field.shreddedIn != mark) {
                    addValue(field, bytes, cursor.position(), cursor.limit(), cursor.deeper());
                }
            }
        }
    }

    private void addEncoded(PathNode node, VariantVector variants, boolean @Nullable [] wanted) {
        byte[] bytes = variants.data();
        for (int row = 0; row < variants.size(); row++) {
            if (!variants.isNull(row) && (wanted == null || wanted[row])) {
                int position = variants.position(row);
                if (VariantBytes.type(bytes, position).isContainer()) {
                    useMetadataOf(variants, row);
                }
                addValue(node, bytes, position, variants.limit(row), cursor);
            }
        }
    }

    private void addValue(PathNode node, byte[] bytes, int position, int limit, ChildCursor children) {
        boolean object = VariantBytes.isObject(bytes, position);
        if (!object && !VariantBytes.isArray(bytes, position)) {
            node.tally.addScalar(bytes, position, limit, 1);
            return;
        }
        node.tally.add(object ? LogicalKind.OBJECT : LogicalKind.ARRAY, 1);
        for (children.openAsStored(bytes, position); children.next(); ) {
            PathNode child = object ? known(node, children.keyId()) : tree.elements(node);
            if (child == null && object) {
                child = create(node, children.keyId());
            }
            if (child == null) {
                return;
            }
            addValue(child, bytes, children.position(), children.limit(), children.deeper());
        }
    }

    private void useMetadataOf(VariantVector variants, int row) {
        if (variants.metadataTable() != metadataTable) {
            metadataTable = variants.metadataTable();
            resolvedByMetadata = new PathNode[metadataTable.length][];
        }
        int id = variants.metadataId(row);
        metadata = metadataTable[id];
        @Nullable PathNode[] earlier = resolvedByMetadata[id];
        resolved = earlier == null ? USED_ONCE : earlier == USED_ONCE ? new PathNode[metadata.size()] : earlier;
        resolvedByMetadata[id] = resolved;
    }

    private @Nullable PathNode known(PathNode object, int keyId) {
        boolean remembered = keyId >= 0 && keyId < resolved.length;
        PathNode field = remembered ? resolved[keyId] : null;
        if (field == null || field.parent != object) {
            field = object.find(metadata.bytes(), metadata.keyOffset(keyId), metadata.keyLength(keyId));
            if (remembered) {
                resolved[keyId] = field;
            }
        }
        return field;
    }

    private @Nullable PathNode create(PathNode object, int keyId) {
        return tree.field(object, metadata.bytes(), metadata.keyOffset(keyId), metadata.keyLength(keyId));
    }
}
