package dev.vaterite.runtime.library;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.ReferenceEncoder;
import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The same values in seeded, arbitrary encodings. */
public final class Layouts {
    private Layouts() {}

    /** Flat, constant, dictionary or shredded. Variants get any order of keys and any width of header. */
    public static Vector of(DataType type, List<?> values, Random random) {
        if (!values.isEmpty() && values.stream().allMatch(value -> value == values.get(0)) && random.nextBoolean()) {
            return JavaValues.toConstant(type, values.get(0), values.size());
        }
        if (random.nextInt(4) == 0) {
            List<Object> entries = new ArrayList<>(values);
            Collections.reverse(entries);
            entries.add(null);
            int[] ids = IntStream.range(0, values.size())
                    .map(row -> values.size() - 1 - row)
                    .toArray();
            return new DictionaryVector(values.size(), ids, of(type, entries, random));
        }
        return type.is(Kind.VARIANT)
                ? variants(values.stream().map(Variant.class::cast).toList(), random)
                : JavaValues.toVector(type, values);
    }

    private static Vector variants(List<Variant> values, Random random) {
        List<Variant> present = values.stream().filter(Objects::nonNull).toList();
        if (present.isEmpty() || random.nextInt(4) == 0) {
            return encoded(values, random);
        }
        VariantType chosen = present.get(random.nextInt(present.size())).type();
        Predicate<Variant> fits = value -> value != null && fits(chosen, value);
        List<Variant> typed =
                values.stream().map(value -> fits.test(value) ? value : null).toList();
        List<Variant> residual = new ArrayList<>(
                values.stream().map(value -> fits.test(value) ? null : value).toList());
        Vector leaves = switch (chosen) {
            case OBJECT -> objects(typed, residual, random);
            case ARRAY -> arrays(typed, random);
            case STRING -> of(DataType.VARCHAR, map(typed, Variant::getString), random);
            case DOUBLE -> of(DataType.DOUBLE, map(typed, Variant::getDouble), random);
            case BOOLEAN -> of(DataType.BOOLEAN, map(typed, Variant::getBoolean), random);
            case DECIMAL4, DECIMAL8, DECIMAL16 ->
                of(DataType.decimal(random.nextBoolean() ? 18 : 38, 3), map(typed, Variant::getDecimal), random);
            default -> of(DataType.BIGINT, map(typed, Variant::getLong), random);
        };
        return new ShreddedVector(
                leaves, residual.stream().allMatch(Objects::isNull) ? null : encoded(residual, random));
    }

    private static boolean fits(VariantType chosen, Variant value) {
        return switch (chosen) {
            case OBJECT, ARRAY, STRING, DOUBLE, BOOLEAN -> value.type() == chosen;
            case DECIMAL4, DECIMAL8, DECIMAL16 ->
                (value.type().isDecimal() || value.type().isInteger())
                        && value.getDecimal().scale() <= 3
                        && value.getDecimal().precision() <= 15;
            default -> value.type().isInteger();
        };
    }

    private static Vector objects(List<Variant> objects, List<Variant> residual, Random random) {
        List<String> keys = new ArrayList<>(objects.stream()
                .filter(Objects::nonNull)
                .flatMap(object -> object.fields().keySet().stream())
                .distinct()
                .toList());
        Collections.shuffle(keys, random);
        List<String> shredded = keys.subList(0, Math.min(keys.size(), 1 + random.nextInt(8)));
        for (int row = 0; row < objects.size(); row++) {
            if (objects.get(row) != null) {
                Map<String, Variant> others = objects.get(row).fields();
                others.keySet().removeAll(shredded);
                residual.set(row, others.isEmpty() ? null : Variant.fromJava(others));
            }
        }
        List<Vector> members = shredded.stream()
                .map(key -> of(DataType.VARIANT, map(objects, object -> object.get(key)), random))
                .toList();
        DataType type = DataType.row(
                shredded.stream().map(key -> new Field(key, DataType.VARIANT)).toList());
        return new RowVector(type, objects.size(), members, nulls(objects));
    }

    private static Vector arrays(List<Variant> arrays, Random random) {
        List<Variant> elements = new ArrayList<>();
        int[] offsets = new int[arrays.size()];
        int[] lengths = new int[arrays.size()];
        for (int row = arrays.size() - 1; row >= 0; row--) {
            offsets[row] = elements.size();
            if (arrays.get(row) != null) {
                arrays.get(row)
                        .elements()
                        .forEach(element -> elements.add(element.isNull() && random.nextBoolean() ? null : element));
            }
            lengths[row] = elements.size() - offsets[row];
        }
        return new ArrayVector(
                DataType.array(DataType.VARIANT),
                arrays.size(),
                offsets,
                lengths,
                of(DataType.VARIANT, elements, random),
                nulls(arrays));
    }

    private static VariantVector encoded(List<Variant> values, Random random) {
        KeyOrder order = KeyOrder.values()[random.nextInt(KeyOrder.values().length)];
        return JavaValues.toVector(
                        DataType.VARIANT,
                        map(
                                values,
                                value -> value.type().isContainer()
                                        ? ReferenceEncoder.encode(value.toJava(), order, random.nextLong())
                                        : value))
                .asVariants();
    }

    private static boolean[] nulls(List<?> values) {
        return JavaValues.toVector(DataType.BOOLEAN, map(values, value -> true)).nulls();
    }

    /** Applies a function to the values that are not NULL. */
    public static <T, R> List<R> map(List<T> values, Function<T, R> function) {
        return values.stream()
                .map(value -> value == null ? null : function.apply(value))
                .toList();
    }
}
