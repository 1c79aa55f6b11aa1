package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Variants as Parquet shreds them, so that a typed leaf reaches a cast, a path or an explode without ever being encoded.
 *
 * <p>A row is its {@code typed} value where that is not NULL, and otherwise its {@code residual}. The typed vector is a
 * scalar, an ARRAY of VARIANT in which NULL stands for a variant null, or a ROW of VARIANT in which NULL stands for an
 * absent field. Beside a typed row, the residual is an object with the other fields.
 */
public final class ShreddedVector extends Vector {
    private final Vector typed;
    private final @Nullable VariantVector residual;
    private final boolean built;
    private @Nullable VariantVector flat;

    /** Without a {@code residual}, every row is typed or NULL. */
    public ShreddedVector(Vector typed, @Nullable VariantVector residual) {
        this(typed, residual, false);
    }

    private ShreddedVector(Vector typed, @Nullable VariantVector residual, boolean built) {
        super(DataType.VARIANT, typed.size);
        this.built = built;
        this.typed = typed;
        this.residual = residual;
    }

    /** Arrays or objects that a query has built, and that no file stores. */
    public static ShreddedVector built(Vector typed) {
        return built(typed, null);
    }

    /** As {@link #built(Vector)}, for stored values that a query has changed. */
    public static ShreddedVector built(Vector typed, @Nullable VariantVector residual) {
        return new ShreddedVector(typed, residual, true);
    }

    /** The typed scalars that alone decide some variants, or null if they have anything else. */
    public static @Nullable Vector onlyScalars(Vector variants) {
        return variants instanceof ShreddedVector shredded
                        && shredded.residual == null
                        && !shredded.typed.type.kind().isNested()
                ? shredded.typed
                : null;
    }

    /** Throws unless a residual that lies beside a typed object is an object too. */
    public static void requireObject(VariantVector residual, int row) {
        if (!VariantBytes.isObject(residual.data(), residual.position(row))) {
            throw new VateriteException(
                    ErrorCode.MALFORMED_VARIANT, "a shredded object has a value that is not an object");
        }
    }

    /** The same variants, with a variant null in place of each SQL NULL. */
    public static Vector orVariantNull(Vector variants) {
        Selection absent = Selection.where(variants.nulls(), true, variants.size);
        if (absent.count() == 0) {
            return variants;
        }
        if (variants instanceof ShreddedVector shredded) {
            Vector rest = shredded.residual == null
                    ? ConstantVector.ofNull(DataType.VARIANT, variants.size)
                    : shredded.residual;
            return new ShreddedVector(shredded.typed, withVariantNulls(rest, absent), shredded.built);
        }
        return withVariantNulls(variants, absent);
    }

    private static VariantVector withVariantNulls(Vector variants, Selection rows) {
        Vector variantNulls = JavaValues.toConstant(
                DataType.VARIANT, new VariantBuilder().appendNull().build(), rows.count());
        return Interleaving.replace(variants, rows, variantNulls).asVariants();
    }

    /** Whether the values' encoding is the one that {@link #flat()} gives, whatever the order of keys in their parts. */
    public boolean isBuilt() {
        return built;
    }

    public Vector typed() {
        return typed;
    }

    public @Nullable VariantVector residual() {
        return residual;
    }

    @Override
    public boolean isNull(int row) {
        return typed.isNull(row) && (residual == null || residual.isNull(row));
    }

    @Override
    public boolean @Nullable [] nulls() {
        boolean[] untyped = typed.nulls();
        if (untyped == null || residual == null) {
            return untyped;
        }
        boolean[] absent = residual.nulls;
        if (absent == null) {
            return null;
        }
        boolean[] both = new boolean[size];
        for (int i = 0; i < size; i++) {
            both[i] = untyped[i] & absent[i];
        }
        return both;
    }

    @Override
    public VariantVector flat() {
        if (flat == null) {
            flat = VariantAssembler.assemble(this);
        }
        return flat;
    }

    @Override
    public ShreddedVector gather(int[] positions, int count) {
        return new ShreddedVector(
                typed.gather(positions, count), residual == null ? null : residual.gather(positions, count), built);
    }

    @Override
    public Vector nullWhere(boolean @Nullable [] marked) {
        if (marked == null) {
            return this;
        }
        return new ShreddedVector(
                typed.nullWhere(marked),
                residual == null ? null : residual.nullWhere(marked).asVariants(),
                built);
    }

    @Override
    public Vector copy() {
        return new ShreddedVector(
                built ? typed.copy() : copyStored(typed),
                residual == null ? null : residual.copy().asVariants(),
                built);
    }

    /** The children of stored values stay shredded. Built ones do not, or a recursion could nest them without end. */
    private static Vector copyStored(Vector typed) {
        boolean[] nulls = typed.type.kind().isNested() ? typed.nulls() : null;
        boolean[] owned = nulls == null ? null : Arrays.copyOf(nulls, typed.size);
        if (typed instanceof RowVector objects) {
            List<Vector> members = IntStream.range(0, objects.members().size())
                    .mapToObj(i -> objects.member(i).copy())
                    .toList();
            return new RowVector(typed.type, typed.size, members, owned);
        }
        if (typed instanceof ArrayVector loose) {
            ArrayVector arrays = loose.packed();
            return new ArrayVector(
                    typed.type,
                    typed.size,
                    arrays.offsets(),
                    arrays.lengths(),
                    arrays.elements().copy(),
                    owned);
        }
        return typed.copy();
    }

    @Override
    public long retainedBytes() {
        return typed.retainedBytes() + (residual == null ? 0 : residual.retainedBytes());
    }
}
