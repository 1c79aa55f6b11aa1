package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Utf8;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VateriteException;

/** What the functions and table functions of variants need to know about arrays and objects. */
public final class Children {
    private Children() {}

    /** The number of elements or fields in each row, as an INTEGER; NULL for a scalar. */
    public static LongVector counts(Vector source) {
        Vector variants = DictionaryVector.unwrap(source);
        ShreddedObjects objects = ShreddedObjects.of(variants);
        if (objects != null) {
            return objects.sizes(Children::counts).asLongs();
        }
        int size = variants.size();
        Vector typed = variants instanceof ShreddedVector shredded ? shredded.typed() : null;
        VariantVector encoded = typed == null ? variants.asVariants() : ((ShreddedVector) variants).residual();
        int[] lengths =
                typed != null && typed.type().is(Kind.ARRAY) ? typed.asArrays().lengths() : null;
        boolean[] untyped = typed == null ? Nulls.all(size) : typed.nulls();
        long[] counts = new long[size];
        boolean[] scalars = new boolean[size];
        boolean anyScalar = false;
        for (int row = 0; row < size; row++) {
            boolean isTyped = untyped == null || !untyped[row];
            if (isTyped && lengths != null) {
                counts[row] = lengths[row];
            } else if (!isTyped && encoded != null && isContainer(encoded, row)) {
                counts[row] = VariantBytes.count(encoded.data(), encoded.position(row));
            } else {
                scalars[row] = true;
                anyScalar = true;
            }
        }
        return new LongVector(DataType.INTEGER, size, counts, anyScalar ? scalars : null);
    }

    /** Whether a row is an array or an object. */
    public static boolean isContainer(VariantVector variants, int row) {
        return !variants.isNull(row)
                && VariantBytes.type(variants.data(), variants.position(row)).isContainer();
    }

    /** Appends a key as a VARCHAR, which must be UTF-8. */
    public static void appendKey(VariantMetadata metadata, int id, BytesVectorBuilder keys) {
        int offset = metadata.keyOffset(id);
        int length = metadata.keyLength(id);
        if (Utf8.firstInvalid(metadata.bytes(), offset, length) >= 0) {
            throw new VateriteException(ErrorCode.MALFORMED_VARIANT, "malformed variant: a key is not UTF-8");
        }
        keys.appendBytes(metadata.bytes(), offset, length);
    }
}
