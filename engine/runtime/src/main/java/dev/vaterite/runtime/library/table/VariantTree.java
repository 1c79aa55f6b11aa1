package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.variant.Children;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.ScalarText;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantPath;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;

/** Every descendant of some variants, each before its own children, as {@code path, depth, key, pos, value}. */
final class VariantTree implements Iterator<TableFunction.Expansion> {
    static final List<Field> COLUMNS = List.of(
            new Field("path", DataType.VARCHAR),
            new Field("depth", DataType.INTEGER),
            new Field("key", DataType.VARCHAR),
            new Field("pos", DataType.INTEGER),
            new Field("value", DataType.VARIANT));
    private static final int MOST_PATH_BYTES = 1 << 20;
    private static final int MOST_STEPS_KEPT = 4096;

    /** An array or object that is being walked, and the length of its own path. */
    private record Open(ChildCursor children, boolean isObject, int pathLength) {}

    private final VariantVector variants;
    private final ChildCursor outermost = new ChildCursor();
    private final Deque<Open> open = new ArrayDeque<>();
    private final ByteSink path = new ByteSink();
    private final Map<ByteBuffer, byte[]> stepsByKey = new HashMap<>();
    private int row = -1;

    VariantTree(VariantVector variants) {
        this.variants = variants;
        path.append('$');
    }

    @Override
    public boolean hasNext() {
        while (!open.isEmpty() || row + 1 < variants.size()) {
            if (open.isEmpty()) {
                if (Children.isContainer(variants, ++row)) {
                    path.setSize(1);
                    enter(outermost, variants.position(row));
                }
            } else if (open.element().children().index() + 1
                    < open.element().children().count()) {
                return true;
            } else {
                open.pop();
            }
        }
        return false;
    }

    private void enter(ChildCursor cursor, int position) {
        open.push(new Open(
                cursor.open(variants.metadata(row), variants.data(), position),
                VariantBytes.isObject(variants.data(), position),
                path.size()));
    }

    @Override
    public TableFunction.Expansion next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        int[] parents = new int[Batch.ROWS];
        ChildSlices slices = new ChildSlices(variants, parents);
        BytesVectorBuilder paths = new BytesVectorBuilder(DataType.VARCHAR, Batch.ROWS);
        LongVectorBuilder depths = new LongVectorBuilder(DataType.INTEGER, Batch.ROWS);
        LongVectorBuilder places = new LongVectorBuilder(DataType.INTEGER, Batch.ROWS);
        while (paths.size() < Batch.ROWS && paths.position() < MOST_PATH_BYTES && hasNext()) {
            Open parent = open.element();
            ChildCursor child = parent.children();
            child.next();
            parents[paths.size()] = row;
            slices.add(child, parent.isObject());
            depths.appendLong(open.size());
            places.appendLong(child.index());
            extendPath(parent);
            paths.appendBytes(path.bytes(), 0, path.size());
            if (VariantBytes.type(variants.data(), child.position()).isContainer()) {
                enter(child.deeper(), child.position());
            }
        }
        Batch columns = Batch.lazy(paths.size(), COLUMNS.size(), (column, rows) -> switch (column) {
            case 0 -> paths.build().gather(rows);
            case 1 -> depths.build().gather(rows);
            case 2 -> slices.keys(rows);
            case 3 -> places.build().gather(rows);
            default -> slices.values(rows);
        });
        return new TableFunction.Expansion(columns, parents);
    }

    private void extendPath(Open parent) {
        path.setSize(parent.pathLength());
        if (!parent.isObject()) {
            path.append('[');
            ScalarText.appendLong(path, parent.children().index());
            path.append(']');
            return;
        }
        if (stepsByKey.size() == MOST_STEPS_KEPT) {
            stepsByKey.clear();
        }
        VariantMetadata metadata = variants.metadata(row);
        int id = parent.children().keyId();
        byte[] fromRoot = stepsByKey.computeIfAbsent(
                ByteBuffer.wrap(metadata.bytes(), metadata.keyOffset(id), metadata.keyLength(id)),
                key -> VariantPath.ROOT.field(metadata.key(id)).toString().getBytes(StandardCharsets.UTF_8));
        path.append(fromRoot, 1, fromRoot.length - 1);
    }
}
