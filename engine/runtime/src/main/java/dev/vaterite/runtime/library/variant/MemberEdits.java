package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantPath;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets and deletes the fields of shredded objects at constant paths of keys, leaving the other members as they are. */
final class MemberEdits {
    /** {@code variant_delete}, row by row. */
    private final Kernel deletion;

    MemberEdits(Kernel deletion) {
        this.deletion = deletion;
    }

    /** The kernel of {@code variant_delete}. */
    Vector delete(Vector[] arguments, int size) {
        List<@Nullable List<String>> paths = Stream.of(arguments)
                .skip(1)
                .<@Nullable List<String>>map(MemberEdits::keys)
                .toList();
        if (ShreddedObjects.of(arguments[0]) == null || paths.contains(null)) {
            return deletion.apply(arguments, size);
        }
        Vector rest = arguments[0];
        for (List<String> keys : paths) {
            rest = delete(rest, Objects.requireNonNull(keys));
        }
        return rest;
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

    /** @param nullRows how many rows are NULL as a whole, which alone may lack a typed object */
    private @Nullable Vector set(Vector variants, int nullRows, List<String> keys, Vector value) {
        ShreddedObjects objects = ShreddedObjects.of(variants);
        if (objects == null || count(objects.rows().nulls(), variants.size()) != nullRows) {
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
