package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns that a sort keeps for each row: the input's, then the keys that are not among them, and last the number
 * of the batch that it arrived in. That number is the final key, so ties keep the input's order however the work is
 * divided.
 */
public final class SortLayout {
    private final int inputWidth;
    private final int partitionKeys;
    private final List<SortKey> keys = new ArrayList<>();
    private final List<DataType> types;
    private final int[] keyColumns;

    /** Orders by the partition's keys, and within a partition by {@code order}. */
    public SortLayout(List<DataType> input, List<Expr> partition, List<SortKey> order) {
        inputWidth = input.size();
        partitionKeys = partition.size();
        partition.forEach(key -> keys.add(ascending(key)));
        keys.addAll(order);
        types = new ArrayList<>(input);
        keyColumns = new int[keys.size() + 1];
        for (int key = 0; key < keys.size(); key++) {
            Expr expression = keys.get(key).expression();
            if (expression instanceof Expr.Column column && isScalar(column.type())) {
                keyColumns[key] = column.index();
            } else {
                keyColumns[key] = types.size();
                types.add(isScalar(expression.type()) ? expression.type() : DataType.VARBINARY);
            }
        }
        keyColumns[keys.size()] = types.size();
        keys.add(ascending(new Expr.Column(types.size(), DataType.BIGINT)));
        types.add(DataType.BIGINT);
    }

    /** Values in the same order that are neither variants nor nested. */
    public static Vector scalar(Vector values) {
        return isScalar(values.type()) ? values : KeyEncoder.encode(values);
    }

    static SortKey ascending(Expr expression) {
        return new SortKey(expression, false, false);
    }

    private static boolean isScalar(DataType type) {
        return !type.is(Kind.VARIANT) && !type.kind().isNested();
    }

    public List<DataType> types() {
        return types;
    }

    /** Where a key's {@link #scalar} values are kept. */
    public int keyColumn(int key) {
        return keyColumns[key];
    }

    /** The keys of some kept rows. */
    public RowKeys keysOf(Batch rows) {
        return new RowKeys(keys, keyVectors(rows, keys.size()));
    }

    /** The kind of {@link SortedBatch#breaks() break} between two rows, from the result of comparing them. */
    public byte breakOf(int comparison) {
        int key = Math.abs(comparison);
        if (key == 0 || key == keys.size()) {
            return SortedBatch.TIE;
        }
        return key <= partitionKeys ? SortedBatch.NEW_PARTITION : SortedBatch.NEW_PEERS;
    }

    int inputWidth() {
        return inputWidth;
    }

    int partitionKeys() {
        return partitionKeys;
    }

    List<DataType> partitionTypes() {
        return IntStream.range(0, partitionKeys)
                .mapToObj(key -> types.get(keyColumns[key]))
                .toList();
    }

    /** All the keys, the last being the arrival number. */
    List<SortKey> keys() {
        return keys;
    }

    /** The kept columns, from those of the input and the scalar values of all keys. */
    Batch assemble(Batch input, Vector[] keyValues) {
        Vector[] columns = Arrays.copyOf(input.columns(), types.size());
        for (int key = 0; key < keyColumns.length; key++) {
            if (keyColumns[key] >= inputWidth) {
                columns[keyColumns[key]] = keyValues[key];
            }
        }
        return Batch.of(input.size(), columns);
    }

    /** Sorts kept rows. If they are in the order of their arrival, they need no column for it. */
    SortedBatch sort(Batch rows, boolean inArrivalOrder, QueryContext context) {
        return RowSorter.sort(
                rows, keyVectors(rows, keys.size() - (inArrivalOrder ? 1 : 0)), keys, partitionKeys, context);
    }

    private Vector[] keyVectors(Batch rows, int count) {
        Vector[] vectors = new Vector[count];
        Arrays.setAll(vectors, key -> rows.column(keyColumns[key]));
        return vectors;
    }
}
