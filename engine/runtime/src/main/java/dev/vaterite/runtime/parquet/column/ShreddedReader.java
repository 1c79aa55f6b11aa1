package dev.vaterite.runtime.parquet.column;

import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VateriteException;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@code typed_value} together with the {@code value} beside it.
 *
 * @param residual the {@code value}, unless it is known to hold nothing
 * @param residualForUntypedOnly whether the {@code value} matters only where the typed value is NULL
 */
record ShreddedReader(
        ColumnReader typed,
        @Nullable ResidualReader residual,
        boolean residualForUntypedOnly,
        JoinedDictionary dictionary)
        implements ColumnReader {
    ShreddedReader(ColumnReader typed, @Nullable ResidualReader residual, boolean residualForUntypedOnly) {
        this(typed, residual, residualForUntypedOnly, new JoinedDictionary());
    }

    @Override
    public Vector read(Selection chosen, int slots) {
        Vector values = typed.read(chosen, slots);
        if (residual == null
                || residualForUntypedOnly
                        && Selection.where(values.nulls(), true, values.size()).count() == 0) {
            return new ShreddedVector(values, null);
        }
        Vector rest = residual.read(chosen, slots);
        if (rest instanceof ConstantVector) {
            return new ShreddedVector(values, null);
        }
        if (values instanceof ConstantVector) {
            return rest;
        }
        Vector joined = values instanceof DictionaryVector coded && rest instanceof DictionaryVector others
                ? dictionary.join(coded, others)
                : null;
        if (joined != null) {
            return joined;
        }
        VariantVector variants = rest.asVariants();
        checkOverlap(values, variants);
        return new ShreddedVector(values, variants);
    }

    /** Only an object may be in both. */
    private static void checkOverlap(Vector values, VariantVector rest) {
        boolean objects = values.type().is(Kind.ROW);
        boolean[] neither = Nulls.either(values.nulls(), rest.nulls(), values.size());
        for (int row = 0; row < values.size(); row++) {
            if ((neither == null || !neither[row])
                    && !(objects && VariantBytes.isObject(rest.data(), rest.position(row)))) {
                throw new VateriteException(
                        ErrorCode.MALFORMED_VARIANT,
                        objects
                                ? "a value that is not an object has shredded fields"
                                : "both value and typed_value are set");
            }
        }
    }
}
