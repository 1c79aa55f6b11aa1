package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Tells the operators below a join that it wants only the rows whose key is among some values. They are free to ignore it. */
public final class KeyHint {
    private static final double SPARSE = 0.3;
    private static final int LONGEST_REST = 64;

    private final Expr key;
    private final KeySet values;

    KeyHint(Expr key, KeySet values) {
        this.key = key;
        this.values = values;
    }

    public Expr key() {
        return key;
    }

    /** The same values, for another expression. */
    public KeyHint about(Expr otherKey) {
        return new KeyHint(otherKey, values);
    }

    /** Conditions that every wanted row meets, for a scan to test its statistics against. */
    public List<Expr> conditions() {
        return values.conditions(key);
    }

    /** Whether the key is a column, perhaps cast to a type that is stored as an integer. */
    public boolean isPlain() {
        return !key.contains(node -> !(node instanceof Expr.Column
                || (node instanceof Expr.Cast && node.type().storage() == Storage.LONG)));
    }

    /** Whether a row is tested by one bit. */
    public boolean isCheap() {
        return values.hasBits() && isPlain();
    }

    /** Whether a row is tested as the join itself would, which pays only ahead of costlier work. */
    public boolean isCostly() {
        return values.hasFinder() && isPlain();
    }

    /** Whether it is likely to reject more rows than a filter does. */
    public boolean isSparse() {
        return density() < SPARSE;
    }

    /** An upper bound on how much of their range the values fill. */
    public double density() {
        return values.density();
    }

    /** Drops unwanted rows from one split's batches. While that gains little, it tests fewer and fewer of the batches. */
    public UnaryOperator<Batch> newSieve(QueryContext context) {
        return new Sieve(new Projection(List.of(key), context), values.newTest());
    }

    /** Drops, from each batch of one split, every row that a sieve or a scan's statistics could drop. */
    public UnaryOperator<Batch> newFilter(QueryContext context) {
        Sieve sieve = new Sieve(new Projection(List.of(key), context), values.newStrictTest(key.type(), context));
        return batch -> batch.narrow(sieve.select(batch));
    }

    private static final class Sieve implements UnaryOperator<Batch> {
        private final Projection key;
        private final Function<Vector, Selection> test;
        private int rest;
        private int resting;

        Sieve(Projection key, Function<Vector, Selection> test) {
            this.key = key;
            this.test = test;
        }

        @Override
        public Batch apply(Batch batch) {
            if (resting-- > 0) {
                return batch;
            }
            Selection kept = select(batch);
            boolean pays = kept.count() <= batch.size() / 4 * 3;
            rest = pays ? 0 : Math.min(LONGEST_REST, 4 * rest + 3);
            resting = rest;
            return pays ? batch.narrow(kept) : batch;
        }

        private Selection select(Batch batch) {
            try {
                return test.apply(key.evaluate(batch)[0]);
            } catch (VateriteException e) {
                if (!RowFilter.isAboutAValue(e)) {
                    throw e;
                }
                // The join computes the key again, for the rows that reach it.
                return Selection.all(batch.size());
            }
        }
    }
}
