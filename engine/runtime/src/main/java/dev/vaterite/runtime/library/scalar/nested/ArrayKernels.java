package dev.vaterite.runtime.library.scalar.nested;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.scalar.compare.Equality;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.ArrayVectorBuilder;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The bodies of the array functions. NULL elements equal each other and sort last. */
final class ArrayKernels {
    private ArrayKernels() {}

    /** Which elements of a row to keep, by position. */
    private interface Filter {
        IntPredicate ofRow(int row);
    }

    private static Vector filter(ArrayVector arrays, boolean @Nullable [] nulls, Filter filter) {
        return Picks.build(
                arrays.type(),
                arrays.elements(),
                arrays.size(),
                nulls,
                (row, picks) -> positions(arrays, row).filter(filter.ofRow(row)).forEach(picks::add));
    }

    private static IntStream positions(ArrayVector arrays, int row) {
        return IntStream.range(arrays.offsets()[row], arrays.offsets()[row] + arrays.lengths()[row]);
    }

    static Vector lengths(Vector[] arguments, int size) {
        ArrayVector arrays = arguments[0].asArrays();
        long[] lengths = new long[size];
        Arrays.setAll(lengths, row -> arrays.lengths()[row]);
        return new LongVector(DataType.BIGINT, size, lengths, arrays.nulls());
    }

    /** Where the second argument first is in the first, from 1; or 0. */
    static LongVector position(Vector[] arguments, int size) {
        if (arguments[0] instanceof ConstantVector constant) {
            return positionInOne(constant, arguments[1]);
        }
        ArrayVector arrays = arguments[0].asArrays().packed();
        int[] rows = new int[arrays.elements().size()];
        for (int row = 0; row < size && !(arguments[1] instanceof ConstantVector); row++) {
            Arrays.fill(rows, arrays.offsets()[row], arrays.offsets()[row] + arrays.lengths()[row], row);
        }
        boolean[] hits = Equality.of(arrays.elements(), arguments[1].gather(rows, rows.length));
        return new LongVector(DataType.BIGINT, size, Equality.firstHits(arrays, hits), Nulls.any(arguments, size));
    }

    private static LongVector positionInOne(ConstantVector array, Vector values) {
        Keys keys = new Keys(array.value().asArrays().packed().elements());
        Map<ByteBuffer, Long> places = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            places.putIfAbsent(keys.get(i), i + 1L);
        }
        Keys wanted = new Keys(values);
        long[] found = new long[values.size()];
        Arrays.setAll(found, row -> places.getOrDefault(wanted.get(row), 0L));
        return new LongVector(
                DataType.BIGINT, found.length, found, Nulls.either(array.nulls(), values.nulls(), found.length));
    }

    static Vector contains(Vector[] arguments, int size) {
        return isPositive(position(arguments, size));
    }

    static Vector overlap(Vector[] arguments, int size) {
        Vector shared = compact(new Vector[] {intersect(arguments, true)}, size);
        return isPositive(lengths(new Vector[] {shared}, size).asLongs());
    }

    private static Vector isPositive(LongVector counts) {
        boolean[] results = new boolean[counts.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = counts.values()[row] > 0;
        }
        return new BooleanVector(results.length, results, counts.nulls());
    }

    /** Joins an array and an element, in either order. */
    static Vector extend(Vector array, Vector element, boolean atStart) {
        int size = array.size();
        Vector single = Picks.build(array.type(), element, size, null, (row, picks) -> picks.add(row));
        return Constructors.concatenate(atStart ? new Vector[] {single, array} : new Vector[] {array, single}, size);
    }

    static Vector distinct(Vector input) {
        ArrayVector arrays = Constructors.compact(input);
        Keys keys = new Keys(arrays.elements());
        return filter(arrays, arrays.nulls(), row -> {
            Set<ByteBuffer> seen = new HashSet<>();
            return position -> seen.add(keys.get(position));
        });
    }

    /** The distinct elements of the first array that are in the second, or that are not. */
    static Vector intersect(Vector[] arguments, boolean inSecond) {
        ArrayVector first = Constructors.compact(arguments[0]);
        ArrayVector second = Constructors.compact(arguments[1]);
        Keys firstKeys = new Keys(first.elements());
        Keys secondKeys = new Keys(second.elements());
        return filter(first, Nulls.any(arguments, first.size()), row -> {
            Set<ByteBuffer> others =
                    positions(second, row).mapToObj(secondKeys::get).collect(Collectors.toCollection(HashSet::new));
            return position -> inSecond ? others.remove(firstKeys.get(position)) : others.add(firstKeys.get(position));
        });
    }

    static Vector remove(Vector[] arguments, int size) {
        ArrayVector arrays = Constructors.compact(arguments[0]);
        Keys keys = new Keys(arrays.elements());
        Keys unwanted = new Keys(arguments[1]);
        return filter(
                arrays, Nulls.any(arguments, size), row -> position -> keys.compare(position, unwanted, row) != 0);
    }

    static Vector compact(Vector[] arguments, int size) {
        ArrayVector arrays = arguments[0].asArrays();
        return filter(
                arrays,
                Nulls.any(arguments, size),
                row -> position -> !arrays.elements().isNull(position));
    }

    static Vector sort(Vector[] arguments, int size) {
        ArrayVector arrays = Constructors.compact(arguments[0]);
        Keys keys = new Keys(arrays.elements());
        Comparator<Integer> ascending = (left, right) -> keys.compare(left, keys, right);
        Comparator<Integer> descending = Comparator.<Integer, Boolean>comparing(arrays.elements()::isNull)
                .thenComparing(ascending.reversed());
        return Picks.build(
                arrays.type(),
                arrays.elements(),
                size,
                Nulls.any(arguments, size),
                (row, picks) -> positions(arrays, row)
                        .boxed()
                        .sorted(
                                arguments.length == 1
                                                || arguments[1].asBooleans().values()[row]
                                        ? ascending
                                        : descending)
                        .forEach(picks::add));
    }

    /** The least element for a {@code sign} of -1, and the greatest for 1. */
    static Vector extreme(Vector input, int sign) {
        ArrayVector arrays = Constructors.compact(input);
        Keys keys = new Keys(arrays.elements());
        int[] best = new int[arrays.size()];
        Arrays.fill(best, -1);
        for (int row = 0; row < best.length; row++) {
            for (int i = arrays.offsets()[row]; i < arrays.offsets()[row] + arrays.lengths()[row]; i++) {
                if (!arrays.elements().isNull(i)
                        && (best[row] < 0 || Integer.signum(keys.compare(i, keys, best[row])) == sign)) {
                    best[row] = i;
                }
            }
        }
        return arrays.elements().gatherOrNull(best, best.length);
    }

    static Vector slice(Vector[] arguments, int size) {
        ArrayVector arrays = arguments[0].asArrays();
        return Picks.build(arrays.type(), arrays.elements(), size, Nulls.any(arguments, size), (row, picks) -> {
            long start = arguments[1].asLongs().values()[row];
            long count = arguments[2].asLongs().values()[row];
            if (start == 0 || count < 0) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "a slice cannot start at " + start + " and have length " + count + "; the first element is 1");
            }
            int length = arrays.lengths()[row];
            long skipped = start < 0 ? length + start : start - 1;
            if (skipped >= 0 && skipped < length) {
                picks.addRange(arrays.offsets()[row] + (int) skipped, (int) Math.min(count, length - skipped));
            }
        });
    }

    static Vector reverse(Vector[] arguments, int size) {
        ArrayVector arrays = arguments[0].asArrays();
        return Picks.build(arrays.type(), arrays.elements(), size, arrays.nulls(), (row, picks) -> {
            for (int i = arrays.lengths()[row] - 1; i >= 0; i--) {
                picks.add(arrays.offsets()[row] + i);
            }
        });
    }

    static Vector repeat(Vector[] arguments, int size) {
        long[] counts = arguments[1].asLongs().values();
        return Picks.build(
                DataType.array(arguments[0].type()), arguments[0], size, arguments[1].nulls(), (row, picks) -> {
                    Picks.checkCount(counts[row]);
                    for (long i = 0; i < counts[row]; i++) {
                        picks.add(row);
                    }
                });
    }

    static Vector flatten(Vector[] arguments, int size) {
        ArrayVector outer = arguments[0].asArrays();
        ArrayVector inner = outer.elements().asArrays();
        return Picks.build(
                inner.type(),
                inner.elements(),
                size,
                outer.nulls(),
                (row, picks) -> positions(outer, row)
                        .forEach(position -> picks.addRange(
                                inner.offsets()[position], inner.isNull(position) ? 0 : inner.lengths()[position])));
    }

    static void join(Call call, ByteSink out) {
        ArrayVector arrays = (ArrayVector) call.vector(0);
        BytesVector strings = arrays.elements().asBytes();
        int start = arrays.offsets()[call.position(0)];
        int joined = 0;
        int first = out.size();
        for (int i = start; i < start + arrays.lengths()[call.position(0)]; i++) {
            if (strings.isNull(i) && call.count() == 2) {
                continue;
            }
            if (joined++ > 0) {
                call.copy(1, out);
            }
            if (strings.isNull(i)) {
                call.copy(2, out);
            } else {
                out.append(strings.data(), strings.offsets()[i], strings.lengths()[i]);
            }
            RowKernels.checkSize(out.size() - first);
        }
    }

    static void sequence(Call call, ArrayVectorBuilder results) {
        long distance = Math.subtractExact(call.getLong(1), call.getLong(0));
        long step = call.getLong(2, distance < 0 ? -1 : 1);
        if (step == 0) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a sequence cannot have a step of 0");
        }
        long count = Long.signum(distance) == -Long.signum(step) ? 0 : Math.addExact(Math.absExact(distance / step), 1);
        Picks.checkCount(Math.addExact(count, results.elements().size()));
        for (long i = 0; i < count; i++) {
            ((LongVectorBuilder) results.elements()).appendLong(call.getLong(0) + i * step);
        }
        results.endArray();
    }
}
