package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Keeps borrowed batches, and later makes one batch of them. */
public final class Concatenation {
    private static final int LONG_VALUE_BYTES = 64;
    private static final int LEAST_PARALLEL_ROWS = 1 << 15;

    private Concatenation() {}

    /** A copy to keep. */
    public static Batch own(Batch borrowed) {
        Vector[] columns = borrowed.columns();
        Arrays.setAll(
                columns,
                i -> (columns[i] instanceof ShreddedVector && ShreddedVector.onlyScalars(columns[i]) == null
                                ? columns[i].flat()
                                : columns[i])
                        .copy());
        return Batch.of(borrowed.size(), columns);
    }

    /** About how much memory an owned batch takes, before or after it is concatenated. */
    public static long bytes(Batch owned) {
        long constants = Arrays.stream(owned.columns())
                .filter(ConstantVector.class::isInstance)
                .count();
        // A column of long values becomes one huge array, for which the heap must have room to spare.
        long widest = Arrays.stream(owned.columns())
                .mapToLong(Vector::retainedBytes)
                .max()
                .orElse(0);
        long spare = widest > (long) LONG_VALUE_BYTES * owned.size() ? widest : 0;
        return owned.retainedBytes() + spare + constants * Long.BYTES * owned.size();
    }

    /**
     * The rows of all parts, as flat and dictionary vectors or shredded ones over those, which many threads may read.
     * The list is emptied, so that each column's parts can be freed as soon as they are copied.
     */
    public static Batch drain(List<DataType> types, List<Batch> parts, QueryContext context) {
        int size = parts.stream().mapToInt(Batch::size).sum();
        List<List<Vector>> columns = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
            int index = column;
            columns.add(parts.stream().map(part -> part.column(index)).toList());
        }
        parts.clear();
        IntFunction<Vector> joined =
                column -> concatenate(types.get(column), columns.set(column, List.of()), size, context);
        return Batch.of(
                size,
                size < LEAST_PARALLEL_ROWS
                        ? IntStream.range(0, types.size()).mapToObj(joined).toList()
                        : Parallel.map(context, types.size(), joined));
    }

    private static Vector concatenate(DataType type, List<Vector> parts, int size, QueryContext context) {
        // Typed scalars that are kept as they are cast for nothing afterwards.
        Vector firstLeaf = parts.isEmpty() ? null : ShreddedVector.onlyScalars(parts.get(0));
        if (firstLeaf != null) {
            List<Vector> leaves = parts.stream()
                    .map(part -> part.size() == 1 && part.isNull(0)
                            ? ConstantVector.ofNull(firstLeaf.type(), 1).value()
                            : ShreddedVector.onlyScalars(part))
                    .toList();
            if (leaves.stream().allMatch(leaf -> leaf != null && leaf.type().equals(firstLeaf.type()))) {
                return new ShreddedVector(concatenate(firstLeaf.type(), leaves, size, context), null);
            }
        }
        boolean fixedWidth = switch (type.storage()) {
            case BOOLEAN, LONG, DOUBLE, INT128 -> true;
            case BYTES, VARIANT, ARRAY, ROW -> false;
        };
        if (fixedWidth || parts.stream().allMatch(FlatVector.class::isInstance)) {
            return flatten(type, parts, context);
        }
        // Repeated values stay shared: written out, they could take far more memory than was counted.
        IdentityHashMap<Vector, Integer> firstIds = new IdentityHashMap<>();
        List<Vector> dictionaries = new ArrayList<>();
        int[] ids = new int[size];
        int entries = 0;
        int row = 0;
        for (Vector part : parts) {
            Vector dictionary = part instanceof ConstantVector constant ? constant.value() : part;
            dictionary = part instanceof DictionaryVector coded ? coded.dictionary() : dictionary;
            int first = firstIds.getOrDefault(dictionary, entries);
            if (firstIds.put(dictionary, first) == null) {
                dictionaries.add(dictionary);
                entries += dictionary.size();
            }
            int[] own = part instanceof DictionaryVector coded ? coded.ids() : null;
            int step = dictionary == part ? 1 : 0;
            for (int i = 0; i < part.size(); i++) {
                ids[row++] = first + (own == null ? i * step : own[i]);
            }
        }
        return new DictionaryVector(size, ids, flatten(type, dictionaries, context));
    }

    private static FlatVector flatten(DataType type, List<Vector> parts, QueryContext context) {
        VectorBuilder builder =
                VectorBuilder.of(type, parts.stream().mapToInt(Vector::size).sum());
        if (builder instanceof BytesVectorBuilder bytes) {
            bytes.reserve(parts.stream()
                    .mapToLong(part -> totalLength(part.asBytes()))
                    .sum());
        }
        for (Vector part : parts) {
            context.checkCancelled();
            builder.appendAll(part);
        }
        return builder.build();
    }

    private static long totalLength(BytesVector bytes) {
        long total = 0;
        for (int row = 0; row < bytes.size(); row++) {
            total += bytes.isNull(row) ? 0 : bytes.lengths()[row];
        }
        return total;
    }
}
