package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;

/** The sum or average of doubles. */
final class DoubleSum extends GrowingAccumulator {
    static final DataType STATE = States.type(DataType.DOUBLE, DataType.BIGINT);

    private final boolean average;
    private double[] sums = {};
    private long[] counts = {};

    DoubleSum(boolean average) {
        this.average = average;
    }

    @Override
    void resize(int capacity) {
        sums = Arrays.copyOf(sums, capacity);
        counts = Arrays.copyOf(counts, capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        DoubleVector input = arguments[0].asDoubles();
        double[] values = input.values();
        boolean[] nulls = input.nulls();
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                sums[groups[row]] += values[row];
                counts[groups[row]]++;
            }
        }
    }

    @Override
    public void addToFirst(Vector[] arguments, int size) {
        DoubleVector input = arguments[0].asDoubles();
        double[] values = input.values();
        boolean[] nulls = input.nulls();
        double sum = 0;
        int count = 0;
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                sum += values[row];
                count++;
            }
        }
        sums[0] += sum;
        counts[0] += count;
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        double[] otherSums = States.part(states, 0).asDoubles().values();
        long[] otherCounts = States.longs(states, 1);
        for (int row = 0; row < size; row++) {
            sums[groups[row]] += otherSums[row];
            counts[groups[row]] += otherCounts[row];
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        return States.of(
                STATE,
                count,
                new DoubleVector(DataType.DOUBLE, count, Gather.doubles(sums, groups, count), null),
                States.bigints(Gather.longs(counts, groups, count), count));
    }

    @Override
    public Vector results(int[] groups, int count) {
        double[] results = Gather.doubles(sums, groups, count);
        long[] rows = Gather.longs(counts, groups, count);
        for (int i = 0; average && i < count; i++) {
            results[i] /= (double) rows[i];
        }
        return new DoubleVector(DataType.DOUBLE, count, results, States.whereZero(rows, count));
    }

    @Override
    public long retainedBytes() {
        return 16L * sums.length;
    }
}
