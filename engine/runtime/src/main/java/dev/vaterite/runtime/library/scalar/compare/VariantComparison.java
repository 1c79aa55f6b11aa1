package dev.vaterite.runtime.library.scalar.compare;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.PerDictionary;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.cast.VariantParts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantBytes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Compares variants with SQL values: each kind of value inside them as the ordinary type that it is. */
final class VariantComparison implements Kernel {
    private final Relation relation;
    private final QueryContext context;
    private final Map<List<DataType>, Kernel> byTypes = new HashMap<>();

    /** Its arguments are the variants and then the SQL values. */
    VariantComparison(Relation relation, QueryContext context) {
        this.relation = relation;
        this.context = context;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        Vector other = arguments[1];
        Object constant = other instanceof ConstantVector one ? JavaValues.get(one.value(), 0) : null;
        Interleaving results = new Interleaving(DataType.BOOLEAN, size);
        for (VariantParts.Part part : VariantParts.split(arguments[0])) {
            Vector[] pair = {part.values(), other.gather(part.rows())};
            DataType common = ComparisonTypes.ofPart(pair[0].type(), other.type(), constant);
            int count = part.rows().count();
            Vector compared = common == null
                    ? orOtherKind(ConstantVector.ofNull(DataType.BOOLEAN, count).asBooleans(), pair)
                    : byTypes.computeIfAbsent(List.of(pair[0].type(), other.type(), common), this::kernel)
                            .apply(pair, count);
            results.put(part.rows(), compared);
        }
        return results.build();
    }

    private Kernel kernel(List<DataType> types) {
        UnaryOperator<Vector> left = ComparisonTypes.conversion(types.get(0), types.get(1), types.get(2), context);
        UnaryOperator<Vector> right = ComparisonTypes.conversion(types.get(1), types.get(0), types.get(2), context);
        boolean readsText = types.get(0).is(Kind.VARCHAR) != types.get(1).is(Kind.VARCHAR);
        return new PerDictionary((pair, size) -> {
            BooleanVector compared = SameTypeComparison.compare(relation, left.apply(pair[0]), right.apply(pair[1]));
            return readsText || TypeRules.isDateTime(types.get(2)) ? orOtherKind(compared, pair) : compared;
        });
    }

    /** Two values that gave NULL are of different kinds, as is a string that is not a date: unequal, and in no order. */
    private BooleanVector orOtherKind(BooleanVector compared, Vector[] pair) {
        boolean[] unknown = compared.nulls();
        if (unknown == null || relation.test() != Relation.EQUAL) {
            return compared;
        }
        boolean[] results = new boolean[compared.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = unknown[row] ? relation.negatesTest() : compared.values()[row];
        }
        return new BooleanVector(results.length, results, Nulls.any(pair, results.length));
    }

    /** The rows that are NULL to an SQL value: SQL NULLs and variant nulls. */
    static boolean @Nullable [] unknownRows(Vector values) {
        if (!values.type().is(Kind.VARIANT)) {
            return values.nulls();
        }
        VariantVector variants = values.asVariants();
        boolean[] unknown = new boolean[values.size()];
        for (int row = 0; row < unknown.length; row++) {
            unknown[row] = variants.isNull(row) || VariantBytes.isNull(variants.data(), variants.position(row));
        }
        return unknown;
    }
}
