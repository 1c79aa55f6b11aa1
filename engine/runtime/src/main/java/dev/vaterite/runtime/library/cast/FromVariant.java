package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.PerDictionary;
import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.variant.JsonPrinter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The cast of the value inside a variant. A first pass takes the rows that need no converting: a shredded leaf, strings
 * as slices, or exact numbers that fit as they are. The rest are sorted by kind and given to the ordinary casts.
 */
final class FromVariant implements UnaryOperator<Vector> {
    private final Target target;
    private final DataType type;
    private final JsonPrinter json = new JsonPrinter();
    private final Map<DataType, Kernel> conversions = new HashMap<>();

    /** The rows of a batch that {@link #readFitting} left. */
    private int[] others = {};

    FromVariant(Target target) {
        this.target = target;
        this.type = target.type();
    }

    @Override
    public Vector apply(Vector input) {
        if (input instanceof ShreddedVector shredded
                && !shredded.typed().type().kind().isNested()) {
            Vector most = convert(VariantParts.typedValues(shredded));
            VariantVector residual = shredded.residual();
            return residual != null && hasShortNumbers()
                    ? readNumbers(residual, most.asLongs(), shredded.typed().nulls())
                    : patch(most, VariantParts.residual(shredded), this);
        }
        if (input instanceof ShreddedVector shredded && shredded.typed().type().is(type.kind())) {
            Vector most = convert(NestedCasts.open(shredded, type));
            return patch(most, VariantParts.residual(shredded), this);
        }
        if (type.is(Kind.VARCHAR) && input instanceof ShreddedVector shredded) {
            Vector containers = json.print(shredded.nullWhere(shredded.typed().nulls()));
            return patch(containers, VariantParts.residual(shredded), this);
        }
        if (type.is(Kind.VARCHAR)) {
            return sliceStrings(input.asVariants());
        }
        if (!hasShortNumbers()) {
            return convertByKind(input);
        }
        boolean[] all = Nulls.all(input.size());
        return readNumbers(input.asVariants(), new LongVector(type, all.length, new long[all.length], all), all);
    }

    private boolean hasShortNumbers() {
        return TypeRules.isExact(type) && type.storage() == Storage.LONG;
    }

    private Vector patch(Vector most, VariantParts.@Nullable Part rest, UnaryOperator<Vector> conversion) {
        return rest == null ? most : Interleaving.replace(most, rest.rows(), conversion.apply(rest.values()));
    }

    /** Patches the rows that a first pass left NULL though they have a value. */
    private Vector patchLeftovers(FlatVector most, VariantVector input, int leftovers) {
        return leftovers == 0
                ? most
                : patch(most, VariantParts.residual(new ShreddedVector(most, input)), this::convertByKind);
    }

    private Vector sliceStrings(VariantVector input) {
        int size = input.size();
        byte[] data = input.data();
        int[] positions = input.values().offsets();
        int[] sizes = input.values().lengths();
        boolean[] absent = input.nulls();
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        boolean[] nulls = new boolean[size];
        int skipped = 0;
        int leftovers = 0;
        for (int row = 0; row < size; row++) {
            boolean present = absent == null || !absent[row];
            int position = positions[row];
            if (present && VariantBytes.isString(data, position)) {
                int start = VariantBytes.payloadOffset(data, position);
                offsets[row] = start;
                lengths[row] = position + sizes[row] - start;
            } else {
                nulls[row] = true;
                skipped++;
                leftovers += present && !VariantBytes.isNull(data, position) ? 1 : 0;
            }
        }
        return patchLeftovers(
                new BytesVector(type, size, data, offsets, lengths, skipped == 0 ? null : nulls), input, leftovers);
    }

    /** The {@code typed} results, with the rows that are {@code untyped} read from their encoded values. */
    private Vector readNumbers(VariantVector encoded, LongVector typed, boolean @Nullable [] untyped) {
        int size = typed.size();
        boolean[] typedNulls = typed.nulls();
        if (untyped == null || typedNulls == null) {
            return typed;
        }
        long[] values = Arrays.copyOf(typed.values(), size);
        boolean[] nulls = Arrays.copyOf(typedNulls, size);
        others = others.length < size ? new int[size] : others;
        int count = readFitting(encoded, untyped, values, nulls);
        if (count > 0) {
            LongVector rest = convertByKind(encoded.gather(others, count)).asLongs();
            for (int i = 0; i < count; i++) {
                values[others[i]] = rest.values()[i];
                nulls[others[i]] = rest.isNull(i);
            }
        }
        boolean anyNull = Arrays.mismatch(nulls, new boolean[size]) >= 0;
        return new LongVector(type, size, values, anyNull ? nulls : null);
    }

    /** Fills in the numbers that need no rounding, lists the rows with other values, and returns their count. */
    private int readFitting(VariantVector encoded, boolean[] wanted, long[] values, boolean[] nulls) {
        byte[] data = encoded.data();
        int[] positions = encoded.values().offsets();
        boolean[] absent = encoded.nulls();
        int scale = type.scale();
        long least = ExactColumn.least(type);
        long greatest = ExactColumn.greatest(type);
        int count = 0;
        for (int row = 0; row < values.length; row++) {
            if (!wanted[row] || absent != null && absent[row]) {
                continue;
            }
            int position = positions[row];
            VariantType kind = VariantBytes.type(data, position);
            boolean decimal = kind == VariantType.DECIMAL4 || kind == VariantType.DECIMAL8;
            int shift = decimal ? scale - VariantBytes.scale(data, position) : kind.isInteger() ? scale : -1;
            if (shift >= 0) {
                long unscaled = VariantBytes.getLong(data, position);
                long factor = Int128.tenTo(shift);
                long value = unscaled * factor;
                if (value >= least && value <= greatest && Math.multiplyHigh(unscaled, factor) == value >> 63) {
                    values[row] = value;
                    nulls[row] = false;
                    continue;
                }
            }
            others[count] = row;
            count += kind == VariantType.NULL ? 0 : 1;
        }
        return count;
    }

    private Vector convertByKind(Vector input) {
        Interleaving results = new Interleaving(type, input.size());
        VariantParts.split(input).forEach(part -> results.put(part.rows(), convert(part.values())));
        return results.build();
    }

    private Vector convert(Vector values) {
        if (values.type().equals(type)) {
            return values;
        }
        return conversions.computeIfAbsent(values.type(), this::kernelFrom).apply(new Vector[] {values}, values.size());
    }

    private Kernel kernelFrom(DataType from) {
        UnaryOperator<Vector> conversion = conversionFrom(from);
        return new PerDictionary((arguments, size) -> conversion.apply(arguments[0]));
    }

    /** The conversion for one part, in which VARIANT stands for arrays and objects. */
    private UnaryOperator<Vector> conversionFrom(DataType from) {
        if (type.is(Kind.VARCHAR) && (from.is(Kind.VARIANT) || from.is(Kind.DECIMAL))) {
            // Equal numbers are one value, so a decimal prints as in JSON, without its trailing zeros.

            return values -> json.print(from.is(Kind.VARIANT) ? values : new ShreddedVector(values, null));
        }
        if (from.is(Kind.VARIANT)) {
            return type.kind().isNested() ? NestedCasts.fromContainers(target) : values -> Failures.all(values, target);
        }
        return Casts.conversion(from, target);
    }
}
