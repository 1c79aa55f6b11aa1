package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Seeded rows of every kind of storage, as Java values and as batches in every encoding; and their order, in plain Java. */
public final class RandomRows {
    public static final DataType WIDE = DataType.decimal(38, 2);
    public static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.BIGINT,
            DataType.DOUBLE,
            WIDE,
            DataType.VARCHAR,
            DataType.VARIANT,
            DataType.array(DataType.VARCHAR),
            DataType.row(List.of(new Field("a", DataType.DOUBLE), new Field("b", DataType.array(DataType.BIGINT)))));

    private static final double[] DOUBLES = {
        0.0, -0.0, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 1.5, -1.5
    };
    private static final String[] PIECES = {"", "\0", "\1", "a", "b", "common prefix of some length ", "｡", "😀"};
    private static final String[] DOCUMENTS = {
        "null", "1", "1.00", "1e0", "\"1\"", "{\"a\":1,\"b\":2}", "{\"b\":2,\"a\":1.0}"
    };

    private final Random random;
    private final RandomDocuments documents;

    public RandomRows(long seed) {
        random = new Random(seed * 0x9E3779B97F4A7C15L);
        documents = RandomDocuments.ofAllKinds(seed);
    }

    public Random random() {
        return random;
    }

    /** Rows whose last column is their number. Each other column has at most {@code distinct} values. */
    public List<List<Object>> numberedRows(List<DataType> types, int count, int distinct) {
        List<List<Object>> pools = types.stream()
                .map(type -> Stream.generate(() -> value(type)).limit(distinct).toList())
                .toList();
        List<List<Object>> rows = new ArrayList<>();
        for (long number = 0; number < count; number++) {
            List<Object> row = new ArrayList<>();
            pools.subList(0, types.size() - 1).forEach(pool -> row.add(pool.get(random.nextInt(distinct))));
            row.add(number);
            rows.add(row);
        }
        return rows;
    }

    public Object value(DataType type) {
        if (random.nextInt(12) == 0) {
            return null;
        }
        return switch (type.storage()) {
            case BOOLEAN -> random.nextBoolean();
            case LONG -> random.nextLong() >> (type.is(Kind.BIGINT) ? random.nextInt(64) : 54);
            case DOUBLE -> random.nextBoolean() ? DOUBLES[random.nextInt(DOUBLES.length)] : random.nextGaussian();
            case INT128 ->
                new BigDecimal(new BigInteger(random.nextInt(120), random), 2)
                        .multiply(BigDecimal.valueOf(random.nextInt(3) - 1L));
            case BYTES ->
                random.ints(random.nextInt(7), 0, PIECES.length)
                        .mapToObj(i -> PIECES[i])
                        .collect(Collectors.joining());
            case VARIANT ->
                random.nextBoolean()
                        ? Variant.parseJson(DOCUMENTS[random.nextInt(DOCUMENTS.length)])
                        : Variant.fromJava(documents.nextScalar());
            case ARRAY ->
                Stream.generate(() -> value(type.element()))
                        .limit(random.nextInt(3))
                        .toList();
            case ROW -> type.fields().stream().map(field -> value(field.type())).toList();
        };
    }

    /** The rows in batches of uneven size, with flat and dictionary columns. */
    public List<Batch> batches(List<DataType> types, List<List<Object>> rows) {
        List<Batch> batches = new ArrayList<>();
        int largest = Math.max(2, Math.min(6000, rows.size() / 5));
        for (int from = 0;
                from < rows.size();
                from += batches.get(batches.size() - 1).size()) {
            List<List<Object>> part = rows.subList(from, Math.min(rows.size(), from + 1 + random.nextInt(largest)));
            batches.add(Batch.of(
                    part.size(),
                    IntStream.range(0, types.size())
                            .mapToObj(column -> vector(
                                    types.get(column),
                                    part.stream().map(row -> row.get(column)).toList()))
                            .toList()));
        }
        return batches;
    }

    private Vector vector(DataType type, List<Object> values) {
        if (random.nextInt(3) == 0) {
            return JavaValues.toVector(type, values);
        }
        IdentityHashMap<Object, Integer> ids = new IdentityHashMap<>();
        List<Object> entries = new ArrayList<>();
        int[] coded = values.stream()
                .mapToInt(value -> ids.computeIfAbsent(value, entry -> {
                    entries.add(entry);
                    return entries.size() - 1;
                }))
                .toArray();
        Vector dictionary = JavaValues.toVector(type, entries);
        return entries.size() == 1
                ? new ConstantVector(dictionary, coded.length)
                : new DictionaryVector(coded.length, coded, dictionary);
    }

    public static List<List<Object>> toRows(Batch batch) {
        List<List<Object>> columns =
                Arrays.stream(batch.columns()).map(JavaValues::toList).toList();
        return IntStream.range(0, batch.size())
                .mapToObj(row -> columns.stream().map(column -> column.get(row)).toList())
                .toList();
    }

    /** The order of rows by keys that are columns. */
    public static Comparator<List<Object>> order(List<SortKey> keys) {
        Comparator<List<Object>> order = (first, second) -> 0;
        for (SortKey key : keys) {
            Comparator<Object> ascending = RandomRows::compare;
            Comparator<Object> values = key.descending() ? ascending.reversed() : ascending;
            order = order.thenComparing(
                    row -> row.get(((Expr.Column) key.expression()).index()),
                    key.nullsFirst() ? Comparator.nullsFirst(values) : Comparator.nullsLast(values));
        }
        return order;
    }

    /** Ascending, with NULL last. */
    @SuppressWarnings("unchecked")
    public static int compare(Object first, Object second) {
        if (first == null || second == null) {
            return Boolean.compare(first == null, second == null);
        }
        if (first instanceof Double number) {
            return Double.compare(number + 0.0, (Double) second + 0.0);
        }
        if (first instanceof String text) {
            return RandomDocuments.UTF8_ORDER.compare(text, (String) second);
        }
        if (first instanceof List<?> list) {
            return Arrays.compare(list.toArray(), ((List<?>) second).toArray(), RandomRows::compare);
        }
        return ((Comparable<Object>) first).compareTo(second);
    }
}
