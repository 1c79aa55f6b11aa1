package dev.vaterite.runtime.library.scalar.compare;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.VariantParts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code value IN (items)}. Constant items are hashed, and the others are compared one by one. */
final class Membership implements Kernel {
    private final List<DataType> types;
    private final QueryContext context;
    private final Map<DataType, Kernel> equalities = new HashMap<>();

    /** For each argument, the constant that is in {@link #constants}, if any. */
    private final @Nullable Vector[] hashed;

    private final Map<DataType, VectorBuilder> constants = new HashMap<>();

    /** Keyed by the type of the values and then that of the constants. */
    private final Map<List<DataType>, Function<Vector, boolean[]>> lookups = new HashMap<>();

    private boolean hasNull;

    Membership(List<DataType> types, QueryContext context) {
        this.types = types;
        this.context = context;
        this.hashed = new Vector[types.size()];
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        collectConstants(arguments);
        Vector value = arguments[0];
        boolean[] found = new boolean[size];
        boolean[] unknown = hasNull ? Nulls.all(size) : value.nulls();
        for (DataType type : constants.keySet()) {
            if (type.equals(value.type())) {
                mark(found, Selection.all(size), lookUp(value, type));
                continue;
            }
            boolean[] withoutValue = Nulls.all(size);
            for (VariantParts.Part part : VariantParts.split(value)) {
                mark(found, part.rows(), lookUp(part.values(), type));
                boolean[] nulls = part.values().nulls();
                int[] rows = part.rows().positions();
                for (int i = 0; i < part.rows().count(); i++) {
                    withoutValue[rows[i]] = nulls != null && nulls[i];
                }
            }
            unknown = Nulls.either(unknown, withoutValue, size);
        }
        for (int i = 1; i < arguments.length; i++) {
            if (hashed[i] == null) {
                Kernel equality = equalities.computeIfAbsent(
                        types.get(i), type -> Comparisons.kernel(Relation.EQUAL, types.get(0), type, context));
                BooleanVector equal =
                        equality.apply(new Vector[] {value, arguments[i]}, size).asBooleans();
                for (int row = 0; row < size; row++) {
                    found[row] |= equal.values()[row] & !equal.isNull(row);
                }
                unknown = Nulls.either(unknown, equal.nulls(), size);
            }
        }
        return new BooleanVector(size, found, unknown == null ? null : except(unknown, found));
    }

    private static void mark(boolean[] found, Selection rows, boolean[] hits) {
        int[] positions = rows.positions();
        for (int i = 0; i < hits.length; i++) {
            found[positions[i]] |= hits[i];
        }
    }

    private static boolean[] except(boolean[] unknown, boolean[] found) {
        boolean[] rest = new boolean[found.length];
        for (int row = 0; row < rest.length; row++) {
            rest[row] = unknown[row] & !found[row];
        }
        return rest;
    }

    private void collectConstants(Vector[] arguments) {
        boolean changed = false;
        for (int i = 1; i < arguments.length; i++) {
            boolean hashable = types.get(0).is(Kind.VARIANT) || types.get(i).equals(types.get(0));
            Vector constant = hashable && arguments[i] instanceof ConstantVector one ? one.value() : null;
            changed |= constant != hashed[i];
            hashed[i] = constant;
        }
        if (changed) {
            constants.clear();
            lookups.clear();
            hasNull = false;
            for (Vector constant : hashed) {
                if (constant != null) {
                    hasNull |= constant.isNull(0);
                    constants
                            .computeIfAbsent(constant.type(), type -> VectorBuilder.of(type, 1))
                            .append(constant, 0);
                }
            }
        }
    }

    private boolean[] lookUp(Vector values, DataType constantType) {
        return lookups.computeIfAbsent(
                        List.of(values.type(), constantType), pair -> newLookup(pair.get(0), pair.get(1)))
                .apply(values);
    }

    private Function<Vector, boolean[]> newLookup(DataType valueType, DataType constantType) {
        DataType common =
                valueType.equals(constantType) ? valueType : ComparisonTypes.ofPart(valueType, constantType, null);
        if (common == null) {
            return values -> new boolean[0];
        }
        Vector items = Objects.requireNonNull(constants.get(constantType)).build();
        ValueSet set = new ValueSet(ComparisonTypes.conversion(constantType, valueType, common, context)
                .apply(items));
        UnaryOperator<Vector> cast = ComparisonTypes.conversion(valueType, constantType, common, context);
        return values -> set.contains(cast.apply(values));
    }
}
