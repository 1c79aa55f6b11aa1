package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Unites the columns of files, and the members of their rows, by name. Case does not count, unless one file has names
 * that differ by nothing else.
 */
final class UnionByName {
    private UnionByName() {}

    /** Every field, in order of first appearance, with a type that holds all of its values. */
    static List<Field> unite(Collection<List<Field>> lists) {
        if (lists.size() == 1) {
            return lists.iterator().next();
        }
        Set<String> caseCounts = new HashSet<>();
        for (List<Field> fields : lists) {
            Set<String> seen = new HashSet<>();
            fields.stream()
                    .map(UnionByName::folded)
                    .filter(name -> !seen.add(name))
                    .forEach(caseCounts::add);
        }
        Map<String, List<Field>> groups = new LinkedHashMap<>();
        lists.forEach(fields -> fields.forEach(field -> groups.computeIfAbsent(
                        caseCounts.contains(folded(field)) ? field.name() : folded(field), name -> new ArrayList<>())
                .add(field)));
        return groups.values().stream()
                .map(group -> new Field(group.get(0).name(), common(Field.types(group))))
                .toList();
    }

    /** For the name of a united field, its position among one file's fields, or -1. */
    static ToIntFunction<String> finder(List<Field> own, List<Field> united) {
        Map<String, Integer> exact = new HashMap<>();
        Map<String, Integer> similar = new HashMap<>();
        for (int i = 0; i < own.size(); i++) {
            exact.putIfAbsent(own.get(i).name(), i);
            similar.put(folded(own.get(i)), i);
        }
        Map<String, Long> spellings =
                united.stream().collect(Collectors.groupingBy(UnionByName::folded, Collectors.counting()));
        similar.keySet().removeIf(name -> spellings.getOrDefault(name, 0L) != 1);
        return name -> exact.getOrDefault(name, similar.getOrDefault(name.toLowerCase(Locale.ROOT), -1));
    }

    /** Converts one file's values to the united type. One thread uses it at a time. */
    static UnaryOperator<Vector> widening(DataType own, DataType united, QueryContext context) {
        if (own.equals(united)) {
            return UnaryOperator.identity();
        }
        if (!own.is(united.kind()) || !own.kind().isNested()) {
            Kernel cast = Casts.kernel(own, united, false, context);
            return vector -> cast.apply(new Vector[] {vector}, vector.size());
        }
        if (own.is(Kind.ROW)) {
            ToIntFunction<String> finder = finder(own.fields(), united.fields());
            List<Function<RowVector, Vector>> members = united.fields().stream()
                    .map(member -> member(member, own, finder.applyAsInt(member.name()), context))
                    .toList();
            return vector -> {
                RowVector rows = vector.asRows();
                return new RowVector(
                        united,
                        rows.size(),
                        members.stream().map(member -> member.apply(rows)).toList(),
                        rows.nulls());
            };
        }
        UnaryOperator<Vector> elements = widening(own.element(), united.element(), context);
        return vector -> {
            ArrayVector arrays = vector.asArrays().packed();
            return arrays.withElements(united, elements.apply(arrays.elements()));
        };
    }

    private static Function<RowVector, Vector> member(Field member, DataType own, int index, QueryContext context) {
        if (index < 0) {
            return rows -> ConstantVector.ofNull(member.type(), rows.size());
        }
        UnaryOperator<Vector> widening = widening(own.fields().get(index).type(), member.type(), context);
        return rows -> widening.apply(rows.member(index));
    }

    private static DataType common(List<DataType> all) {
        List<DataType> types =
                all.stream().filter(type -> !type.is(Kind.NULL)).distinct().toList();
        if (types.size() <= 1) {
            return types.isEmpty() ? DataType.NULL : types.get(0);
        }
        Kind kind = types.get(0).kind();
        if (kind.isNested() && types.stream().allMatch(type -> type.is(kind))) {
            return new DataType(
                    kind, 0, 0, unite(types.stream().map(DataType::fields).toList()));
        }
        // SQL would read text as a date or a UUID, which a file's text need not be.
        DataType widened = types.contains(DataType.VARCHAR) ? null : TypeRules.find(types);
        return widened == null ? DataType.VARIANT : widened;
    }

    private static String folded(Field field) {
        return field.name().toLowerCase(Locale.ROOT);
    }
}
