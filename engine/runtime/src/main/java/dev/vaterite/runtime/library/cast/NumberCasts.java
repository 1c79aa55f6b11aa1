package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ShortestDecimal;
import java.math.RoundingMode;
import java.util.Arrays;

/** Casts among numbers and booleans. Rounding is half away from zero, and a double counts as its shortest decimal. */
final class NumberCasts {
    private NumberCasts() {}

    static Vector convert(Vector input, Target target) {
        DataType from = input.type();
        DataType to = target.type();
        if (from.is(Kind.BOOLEAN)) {
            return convert(ofBooleans(input.asBooleans()), target);
        }
        if (to.is(Kind.BOOLEAN) || to.kind().isFloatingPoint()) {
            DoubleVector doubles = from.kind().isFloatingPoint() ? input.asDoubles() : toDoubles(input);
            return to.is(Kind.BOOLEAN) ? toBooleans(doubles) : narrow(doubles, input, target);
        }
        if (from.kind().isFloatingPoint()) {
            return round(from.is(Kind.REAL) ? byShortestDecimal(input.asDoubles()) : input.asDoubles(), target);
        }
        boolean inLongs = from.storage() == Storage.LONG && to.storage() == Storage.LONG && to.scale() >= from.scale();
        return inLongs ? scaleUp(input.asLongs(), target) : rescale(input, target);
    }

    /** Floats as the doubles that have the same shortest decimal. */
    static DoubleVector byShortestDecimal(DoubleVector floats) {
        double[] results = new double[floats.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = floats.isNull(row) ? 0 : ShortestDecimal.widen((float) floats.values()[row]);
        }
        return new DoubleVector(DataType.DOUBLE, results.length, results, floats.nulls());
    }

    private static LongVector ofBooleans(BooleanVector input) {
        long[] results = new long[input.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = input.values()[row] ? 1 : 0;
        }
        return new LongVector(DataType.TINYINT, results.length, results, input.nulls());
    }

    private static BooleanVector toBooleans(DoubleVector input) {
        boolean[] results = new boolean[input.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = input.values()[row] != 0;
        }
        return new BooleanVector(results.length, results, input.nulls());
    }

    private static DoubleVector toDoubles(Vector input) {
        int scale = input.type().scale();
        double[] results = UnscaledLongs.toDoubles(UnscaledLongs.of(input), input.size(), scale);
        if (results == null) {
            ExactColumn numbers = ExactColumn.of(input);
            Int128 value = new Int128();
            results = new double[input.size()];
            Arrays.setAll(results, row -> numbers.read(row, value).toDouble(scale));
        }
        return new DoubleVector(
                DataType.DOUBLE, results.length, results, input.flat().nulls());
    }

    /** Doubles as DOUBLE or REAL. An error names the value in {@code original}. */
    static DoubleVector narrow(DoubleVector input, Vector original, Target target) {
        if (target.type().is(Kind.DOUBLE)) {
            return new DoubleVector(DataType.DOUBLE, input.size(), input.values(), input.nulls());
        }
        Failures failures = new Failures(original.nullWhere(input.nulls()), target);
        double[] results = new double[input.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = (float) input.values()[row];
            if (Double.isInfinite(results[row]) && Double.isFinite(input.values()[row])) {
                failures.overflow(row);
            }
        }
        return new DoubleVector(DataType.REAL, results.length, results, failures.nulls());
    }

    private static Vector round(DoubleVector input, Target target) {
        Failures failures = new Failures(input, target);
        ExactColumn results = ExactColumn.allocate(target.type(), input.size());
        int scale = target.type().scale();
        double[] values = input.values();
        Int128 value = new Int128();
        for (int row = 0; row < input.size(); row++) {
            if (!Double.isFinite(values[row])) {
                failures.invalid(row);
            } else if (!value.setRounded(values[row], scale) || !results.write(row, value)) {
                failures.overflow(row);
            }
        }
        return results.toVector(input.size(), failures.nulls());
    }

    private static Vector scaleUp(LongVector input, Target target) {
        DataType to = target.type();
        long factor = Int128.tenTo(to.scale() - input.type().scale());
        long least = ExactColumn.least(to) / factor;
        long greatest = ExactColumn.greatest(to) / factor;
        long[] values = input.values();
        int size = input.size();
        Failures failures = new Failures(input, target);
        if ((ExactColumn.least(input.type()) < least || ExactColumn.greatest(input.type()) > greatest)
                && !UnscaledLongs.within(values, size, least, greatest)) {
            for (int row = 0; row < size; row++) {
                if (values[row] < least || values[row] > greatest) {
                    failures.overflow(row);
                }
            }
        }
        return new LongVector(
                to, size, factor == 1 ? values : UnscaledLongs.multiply(values, size, factor), failures.nulls());
    }

    private static Vector rescale(Vector input, Target target) {
        int shift = target.type().scale() - input.type().scale();
        long[] shifted = UnscaledLongs.shift(UnscaledLongs.of(input), input.size(), shift, RoundingMode.HALF_UP);
        Vector inLongs = UnscaledLongs.toVector(
                target.type(), shifted, input.size(), input.flat().nulls());
        if (inLongs != null) {
            return inLongs;
        }
        Failures failures = new Failures(input, target);
        ExactColumn numbers = ExactColumn.of(input);
        ExactColumn results = ExactColumn.allocate(target.type(), input.size());
        Int128 value = new Int128();
        for (int row = 0; row < input.size(); row++) {
            if (!numbers.read(row, value).shift(shift) || !results.write(row, value)) {
                failures.overflow(row);
            }
        }
        return results.toVector(input.size(), failures.nulls());
    }
}
