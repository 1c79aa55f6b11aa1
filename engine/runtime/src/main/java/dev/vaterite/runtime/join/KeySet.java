package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a join knows of one key's values on its right side, none of which is a NULL that matches. Thread-safe. */
final class KeySet {
    /** So few values are worth testing statistics against one by one. */
    private static final int LONGEST_LIST = 64;

    private final LongRange range;
    private final @Nullable LongVector integers;
    private final @Nullable Supplier<KeyIndex.Finder> finders;
    private final int distinct;
    private @Nullable KeyBits bits;

    private KeySet(
            LongRange range, @Nullable LongVector integers, @Nullable Supplier<KeyIndex.Finder> finders, int distinct) {
        this.range = range;
        this.integers = integers;
        this.finders = finders;
        this.distinct = distinct;
    }

    /** Values that are on disk. */
    static KeySet within(LongRange range) {
        return new KeySet(range, null, null, 0);
    }

    /** Values of which at most {@code distinct} differ. */
    static KeySet of(LongVector integers, LongRange range, int distinct) {
        return new KeySet(range, integers, null, distinct);
    }

    /** The values of a join's only key, of any type. */
    static KeySet foundBy(Supplier<KeyIndex.Finder> finders) {
        return new KeySet(LongRange.EMPTY, null, finders, 0);
    }

    boolean hasBits() {
        return integers != null;
    }

    boolean hasFinder() {
        return finders != null;
    }

    /** At most how much of their range the values fill. */
    double density() {
        return (double) distinct / (double) range.count();
    }

    /** One thread's test of a batch of keys, which keeps at least those that are among the values. */
    Function<Vector, Selection> newTest() {
        if (finders == null) {
            return keys -> bits().select(keys.asLongs().values(), keys.size());
        }
        KeyIndex.Finder finder = finders.get();
        return keys -> {
            int[] ids = new int[keys.size()];
            finder.find(new Vector[] {keys}, ids.length, ids);
            return Probe.dropAbsent(ids);
        };
    }

    /** One thread's test, which keeps only the keys that both {@link #newTest} and {@link #conditions} keep. */
    Function<Vector, Selection> newStrictTest(DataType type, QueryContext context) {
        Function<Vector, Selection> test = hasBits() || hasFinder() ? newTest() : keys -> Selection.all(keys.size());
        RowFilter filter = new RowFilter(conditions(new Expr.Column(0, type)), context);
        return keys -> {
            Selection kept = test.apply(keys);
            return kept.then(filter.select(Batch.of(kept.count(), keys.gather(kept))));
        };
    }

    private synchronized KeyBits bits() {
        if (bits == null) {
            bits = new KeyBits(Objects.requireNonNull(integers), range);
        }
        return bits;
    }

    /** Conditions that a key meets if it is among the values. */
    List<Expr> conditions(Expr key) {
        if (range.isEmpty()) {
            return List.of();
        }
        if (integers == null || integers.size() > LONGEST_LIST) {
            return List.of(
                    compare(key, ">=", LongStream.of(range.min())), compare(key, "<=", LongStream.of(range.max())));
        }
        LongVector few = integers;
        return List.of(compare(
                key,
                "in",
                IntStream.range(0, few.size()).filter(row -> !few.isNull(row)).mapToLong(row -> few.values()[row])));
    }

    private static Expr compare(Expr key, String operator, LongStream values) {
        Stream<Expr> literals =
                values.mapToObj(value -> new Expr.Literal(JavaValues.ofLong(key.type(), value), key.type()));
        return Exprs.call(
                Functions.BUILTIN.scalar(operator),
                Stream.concat(Stream.of(key), literals).toList());
    }
}
