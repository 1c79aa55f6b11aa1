package dev.vaterite.runtime.library.scalar.compare;

import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.library.number.UnscaledLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Compares two vectors of one type. Every type is reduced to longs or bytes that have its order. */
final class SameTypeComparison {
    private SameTypeComparison() {}

    static BooleanVector compare(Relation relation, Vector left, Vector right) {
        if (left instanceof ConstantVector && !(right instanceof ConstantVector)) {
            return compare(relation.mirrored(), right, left);
        }
        Vector leftLeaves = ShreddedVector.onlyScalars(left);
        Vector rightLeaves = ShreddedVector.onlyScalars(right);
        if (leftLeaves != null && rightLeaves != null && leftLeaves.type().equals(rightLeaves.type())) {
            return compare(relation, leftLeaves, rightLeaves);
        }
        int size = left.size();
        if (left.type().storage() == Storage.DOUBLE) {
            return new BooleanVector(
                    size, compareDoubles(relation, left, right), Nulls.either(left.nulls(), right.nulls(), size));
        }
        boolean constant = right instanceof ConstantVector;
        Vector stored = right instanceof ConstantVector one ? one.value() : right;
        FlatVector first = left.type().storage() == Storage.INT128 ? narrowed(left) : null;
        FlatVector second = first == null ? null : narrowed(stored);
        if (first == null || second == null) {
            first = comparable(left);
            second = comparable(stored);
        }
        boolean[] results = new boolean[size];
        Relation test = relation.test();
        boolean negated = relation.negatesTest();
        if (first instanceof LongVector longs) {
            long[] others = second.asLongs().values();
            if (constant) {
                compareToConstant(relation, longs.values(), others[0], results);
            } else if (test == Relation.EQUAL) {
                equal(longs.values(), others, negated, results);
            } else {
                less(
                        test == Relation.LESS ? longs.values() : others,
                        test == Relation.LESS ? others : longs.values(),
                        negated,
                        results);
            }
        } else if (test == Relation.EQUAL) {
            equal(first.asBytes(), second.asBytes(), constant ? 0 : -1, negated, results);
        } else {
            order(
                    first.asBytes(),
                    second.asBytes(),
                    constant ? 0 : -1,
                    test == Relation.LESS ? -1 : 1,
                    negated,
                    results);
        }
        return new BooleanVector(size, results, Nulls.either(first.nulls(), right.nulls(), size));
    }

    /** Wide decimals as their unscaled longs, or null if some do not fit. */
    private static @Nullable FlatVector narrowed(Vector decimals) {
        long[] values = UnscaledLongs.of(decimals);
        return values == null
                ? null
                : new LongVector(
                        DataType.BIGINT,
                        decimals.size(),
                        values,
                        decimals.flat().nulls());
    }

    /** NaN equals itself and is the largest number. */
    private static boolean[] compareDoubles(Relation relation, Vector left, Vector right) {
        boolean swapped = relation.test() == Relation.GREATER;
        double[] first = (swapped ? right : left).asDoubles().values();
        double[] second = (swapped ? left : right).asDoubles().values();
        boolean negated = relation.negatesTest();
        boolean[] results = new boolean[left.size()];
        if (relation.test() == Relation.EQUAL) {
            for (int row = 0; row < results.length; row++) {
                results[row] =
                        (first[row] == second[row] | Double.isNaN(first[row]) & Double.isNaN(second[row])) ^ negated;
            }
        } else {
            for (int row = 0; row < results.length; row++) {
                results[row] = (!(first[row] >= second[row]) & !Double.isNaN(first[row])) ^ negated;
            }
        }
        return results;
    }

    /** A {@link LongVector} or {@link BytesVector} whose values are equal and ordered as these are. */
    static FlatVector comparable(Vector values) {
        FlatVector flat = values.flat();
        if (flat instanceof LongVector || flat instanceof BytesVector) {
            return flat;
        }
        return OrderedLongs.canHold(flat.type())
                ? new LongVector(DataType.BIGINT, flat.size(), OrderedLongs.of(flat), flat.nulls())
                : KeyEncoder.encode(flat);
    }

    /** Every relation to a constant is being inside or outside a range, which is one comparison without a branch. */
    private static void compareToConstant(Relation relation, long[] values, long constant, boolean[] results) {
        long least = relation.test() == Relation.GREATER ? Long.MIN_VALUE : constant;
        long greatest = relation.test() == Relation.LESS ? Long.MAX_VALUE : constant;
        long span = greatest - least;
        long inside = relation == Relation.EQUAL
                        || relation == Relation.LESS_OR_EQUAL
                        || relation == Relation.GREATER_OR_EQUAL
                ? 1
                : 0;
        for (int row = 0; row < results.length; row++) {
            long distance = values[row] - least;
            // The top bit is the borrow of the unsigned subtraction span - distance.
            long beyond = (~span & distance | ~(span ^ distance) & span - distance) >>> 63;
            results[row] = (beyond ^ inside) != 0;
        }
    }

    private static void equal(long[] left, long[] right, boolean negated, boolean[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = left[row] == right[row] ^ negated;
        }
    }

    private static void less(long[] left, long[] right, boolean negated, boolean[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = left[row] < right[row] ^ negated;
        }
    }

    /** The {@code mask} turns a row into a position on the right: 0 for a constant, and otherwise all ones. */
    private static void equal(BytesVector left, BytesVector right, int mask, boolean negated, boolean[] results) {
        int[] lengths = left.lengths();
        int[] rightLengths = right.lengths();
        for (int row = 0; row < results.length; row++) {
            results[row] =
                    (lengths[row] == rightLengths[row & mask] && left.compare(row, right, row & mask) == 0) ^ negated;
        }
    }

    private static void order(
            BytesVector left, BytesVector right, int mask, int wanted, boolean negated, boolean[] results) {
        for (int row = 0; row < results.length; row++) {
            results[row] = Integer.signum(left.compare(row, right, row & mask)) == wanted ^ negated;
        }
    }
}
