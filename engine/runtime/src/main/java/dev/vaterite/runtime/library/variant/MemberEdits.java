package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sets, picks and deletes the fields of shredded objects at constant paths of keys, leaving the other members as they are. */
final class MemberEdits {
    /** Each field of a patch may cost a pass over the residual. */
    private static final int MOST_MERGED = 16;

    /** {@code variant_delete}, row by row. */
    private final Kernel deletion;

    MemberEdits(Kernel deletion) {
        this.deletion = deletion;
    }

    /** The kernel of {@code variant_delete}. */
    Vector delete(Vector[] arguments, int size) {
        List<List<String>> paths = paths(arguments);
        if (paths == null || ShreddedObjects.of(arguments[0]) == null) {
            return deletion.apply(arguments, size);
        }
        Vector rest = arguments[0];
        for (List<String> keys : paths) {
            rest = delete(rest, keys);
        }
        return rest;
    }

    /** The kernel of {@code variant_pick}, given that for each row. */
    static Vector pick(Kernel eachRow, Vector[] arguments, int size) {
        List<List<String>> paths = paths(arguments);
        ShreddedObjects objects = paths == null ? null : ShreddedObjects.of(arguments[0]);
        if (paths == null || objects == null) {
            return eachRow.apply(arguments, size);
        }
        Vector[] inner = arguments.clone();
        VariantVector residual = objects.variants().residual();
        if (residual != null) {
            inner[0] = residual;
            residual = eachRow.apply(inner, size).asVariants();
        }
        inner[0] = objects.only(paths.stream().map(keys -> keys.get(0)).toList(), residual);
        return paths.stream().allMatch(keys -> keys.size() == 1) ? inner[0] : eachRow.apply(inner, size);
    }

    /** The result of {@code variant_merge}, or null unless the patch is a constant object of few scalars and arrays. */
    @Nullable
    Vector merge(Vector[] arguments) {
        int size = arguments[0].size();
        int nullRows = count(arguments[0].nulls(), size);
        if (!(arguments[1] instanceof ConstantVector constant)
                || !(JavaValues.get(constant.value(), 0) instanceof Variant patch)
                || patch.type() != VariantType.OBJECT
                || patch.size() > MOST_MERGED
                || throughout(arguments[0], nullRows) == null) {
            return null;
        }
        Vector result = arguments[0];
        for (Map.Entry<String, Variant> field : patch.fields().entrySet()) {
            Variant value = field.getValue();
            if (result == null || value.type() == VariantType.OBJECT) {
                return null;
            }
            List<String> keys = List.of(field.getKey());
            result = value.isNull()
                    ? delete(result, keys)
                    : set(result, nullRows, keys, JavaValues.toConstant(DataType.VARIANT, value, size));
        }
        return result;
    }

    /** The result of {@code variant_set}, or null unless the path leads through shredded objects in every row. */
    @Nullable
    Vector set(Vector[] arguments) {
        List<String> keys = arguments.length == 3 ? keys(arguments[1]) : null;
        return keys == null
                ? null
                : set(
                        arguments[0],
                        count(arguments[0].nulls(), arguments[0].size()),
                        keys,
                        ShreddedVector.orVariantNull(arguments[2]));
    }

    private Vector delete(Vector variants, List<String> keys) {
        ShreddedObjects objects = ShreddedObjects.of(variants);
        if (objects == null) {
            return deleteFromEach(variants, keys);
        }
        int index = objects.indexOf(keys.get(0));
        VariantVector residual = withoutPath(objects.variants().residual(), keys);
        if (index < 0) {
            return ShreddedVector.built(objects.rows(), residual);
        }
        Vector member = keys.size() == 1
                ? ConstantVector.ofNull(DataType.VARIANT, variants.size())
                : delete(objects.rows().member(index), keys.subList(1, keys.size()));
        return objects.with(keys.get(0), member, residual);
    }

    /** The variants if each is a typed object, but for so many rows that are NULL as a whole; otherwise null. */
    private static @Nullable ShreddedObjects throughout(Vector variants, int nullRows) {
        ShreddedObjects objects = ShreddedObjects.of(variants);
        return objects != null && count(objects.rows().nulls(), variants.size()) == nullRows ? objects : null;
    }

    private @Nullable Vector set(Vector variants, int nullRows, List<String> keys, Vector value) {
        ShreddedObjects objects = throughout(variants, nullRows);
        if (objects == null) {
            return null;
        }
        int index = objects.indexOf(keys.get(0));
        VariantVector residual = objects.variants().residual();
        if (keys.size() == 1) {
            return objects.with(keys.get(0), value, index < 0 ? withoutPath(residual, keys) : residual);
        }
        Vector member =
                index < 0 ? null : set(objects.rows().member(index), nullRows, keys.subList(1, keys.size()), value);
        return member == null ? null : objects.with(keys.get(0), member, residual);
    }

    private static int count(boolean @Nullable [] marks, int size) {
        return Selection.where(marks, true, size).count();
    }

    private @Nullable VariantVector withoutPath(@Nullable VariantVector residual, List<String> keys) {
        return residual == null ? null : deleteFromEach(residual, keys).asVariants();
    }

    private Vector deleteFromEach(Vector variants, List<String> keys) {
        String path = VariantPath.of(keys.stream().map(VariantPath.Field::new).toList())
                .toString();
        return deletion.apply(
                new Vector[] {variants, JavaValues.toConstant(DataType.VARCHAR, path, variants.size())},
                variants.size());
    }

    /** The {@link #keys} of each argument after the first, or null if one has none. */
    private static @Nullable List<List<String>> paths(Vector[] arguments) {
        List<List<String>> paths = new ArrayList<>();
        for (int i = 1; i < arguments.length; i++) {
            List<String> keys = keys(arguments[i]);
            if (keys == null) {
                return null;
            }
            paths.add(keys);
        }
        return paths;
    }

    /** The keys of a constant path that has some and nothing else; otherwise null. */
    private static @Nullable List<String> keys(Vector path) {
        if (!(path instanceof ConstantVector constant) || constant.isNull(0)) {
            return null;
        }
        List<VariantPath.Step> steps =
                VariantPath.parse(constant.value().asBytes().string(0)).steps();
        return steps.isEmpty() || !steps.stream().allMatch(VariantPath.Field.class::isInstance)
                ? null
                : steps.stream().map(step -> ((VariantPath.Field) step).name()).toList();
    }
}
