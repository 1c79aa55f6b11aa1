package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.VariantChildren;
import dev.vaterite.runtime.library.cast.VariantParts;
import dev.vaterite.runtime.library.scalar.compare.Equality;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import java.util.List;

/**
 * {@code variant_contains} for a small constant part, a column at a time: each field of the part is a path, and each element
 * a search of all elements. So shredded values are never put together.
 */
final class ColumnContainment implements Kernel {
    /** Every value in the part costs a pass over the rows, even those that are already ruled out. */
    private static final int MOST_BYTES = 512;

    private final Kernel eachRow;

    ColumnContainment(Kernel eachRow) {
        this.eachRow = eachRow;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        if (!(arguments[1] instanceof ConstantVector constant)
                || constant.isNull(0)
                || constant.value().asVariants().variant(0).length() > MOST_BYTES) {
            return eachRow.apply(arguments, size);
        }
        Variant part = constant.value().asVariants().variant(0);
        Vector wholes = DictionaryVector.unwrap(arguments[0]);
        boolean[] results = contain(wholes, part);
        if (!part.type().isContainer()) {
            // At the top alone, an array contains its bare elements.
            boolean[] inArrays = containElements(wholes, List.of(part));
            for (int row = 0; row < size; row++) {
                results[row] |= inArrays[row];
            }
        }
        return new BooleanVector(size, results, wholes.nulls());
    }

    private static boolean[] contain(Vector wholes, Variant part) {
        if (part.type() != VariantType.OBJECT) {
            return part.type() == VariantType.ARRAY ? containElements(wholes, part.elements()) : equal(wholes, part);
        }
        boolean[] results =
                part.size() == 0 ? InspectFunctions.are(LogicalKind.OBJECT, wholes) : Nulls.all(wholes.size());
        part.fields().forEach((key, value) -> {
            boolean[] found = contain(new PathLookup(VariantPath.ROOT.field(key)).apply(wholes), value);
            for (int row = 0; row < results.length; row++) {
                results[row] &= found[row];
            }
        });
        return results;
    }

    private static boolean[] containElements(Vector wholes, List<Variant> wanted) {
        ArrayVector arrays = VariantChildren.elements(wholes);
        boolean[] results = new boolean[arrays.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = !arrays.isNull(row);
        }
        for (Variant element : wanted) {
            long[] found = Equality.firstHits(arrays, contain(arrays.elements(), element));
            for (int row = 0; row < results.length; row++) {
                results[row] &= found[row] > 0;
            }
        }
        return results;
    }

    private static boolean[] equal(Vector source, Variant scalar) {
        Vector variants = DictionaryVector.unwrap(source);
        if (variants instanceof ShreddedVector shredded
                && shredded.typed().type().kind().isNested()) {
            VariantVector residual = shredded.residual();
            return residual == null ? new boolean[variants.size()] : equal(residual, scalar);
        }
        if (scalar.isNull()) {
            return InspectFunctions.are(LogicalKind.NULL, variants);
        }
        Vector wanted = JavaValues.toVector(DataType.VARIANT, List.of(scalar));
        Vector plain = VariantParts.split(wanted).get(0).values();
        boolean[] results = new boolean[variants.size()];
        for (VariantParts.Part part : VariantParts.split(variants)) {
            DataType type = part.values().type();
            int count = part.rows().count();
            if (type.is(Kind.VARIANT) || type.is(Kind.VARCHAR) != plain.type().is(Kind.VARCHAR)) {
                continue;
            }
            boolean[] hits = type.equals(plain.type())
                    ? Equality.of(part.values(), new ConstantVector(plain, count))
                    : Equality.of(variants.gather(part.rows()), new ConstantVector(wanted, count));
            int[] rows = part.rows().positions();
            for (int i = 0; i < count; i++) {
                results[rows[i]] = hits[i];
            }
        }
        return results;
    }
}
