package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.library.number.VariantNumber;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.DoubleVectorBuilder;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ShortestDecimal;
import dev.vaterite.variant.VariantBytes;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;

/** The exact sum, or the average, of uncast variants. A double counts as its shortest decimal, and a null not at all. */
final class VariantSum extends GrowingAccumulator {
    static final DataType STATE = States.type(
            DataType.BIGINT, DataType.BIGINT, DataType.BIGINT, DataType.VARCHAR, DataType.DOUBLE, DataType.BOOLEAN);

    private final boolean average;
    private final DecimalTotals totals = new DecimalTotals();
    private final VariantNumber sum = new VariantNumber();
    private long[] counts = {};
    /** Whether a group has a double too large for a decimal, which lets its sum be rounded. */
    private boolean[] sawHuge = {};
    /** The sum of each group's NaNs and infinities, which is its result unless it is zero. */
    private double[] nonFinite = {};

    VariantSum(boolean average) {
        this.average = average;
    }

    @Override
    void resize(int capacity) {
        totals.resize(capacity);
        sawHuge = Arrays.copyOf(sawHuge, capacity);
        counts = Arrays.copyOf(counts, capacity);
        nonFinite = Arrays.copyOf(nonFinite, capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        if (arguments[0] instanceof ShreddedVector shredded
                && shredded.typed().type().kind().isNumber()
                && shredded.typed().flat() instanceof LongVector typed) {
            VariantVector residual = shredded.residual();
            int scale = typed.type().scale();
            for (int row = 0; row < size; row++) {
                if (!typed.isNull(row)) {
                    totals.add(groups[row], typed.values()[row], scale);
                    counts[groups[row]]++;
                } else if (residual != null) {
                    addEncoded(groups[row], residual, row);
                }
            }
        } else {
            VariantVector variants = arguments[0].asVariants();
            for (int row = 0; row < size; row++) {
                addEncoded(groups[row], variants, row);
            }
        }
    }

    private void addEncoded(int group, VariantVector variants, int row) {
        byte[] data = variants.data();
        int position = variants.position(row);
        if (variants.isNull(row) || VariantBytes.isNull(data, position)) {
            return;
        }
        switch (VariantBytes.type(data, position)) {
            case INT8, INT16, INT32, INT64 -> totals.add(group, VariantBytes.getLong(data, position), 0);
            case DECIMAL4, DECIMAL8 ->
                totals.add(group, VariantBytes.getLong(data, position), VariantBytes.scale(data, position));
            case DECIMAL16 -> totals.add(group, VariantBytes.getDecimal(data, position));
            case DOUBLE -> addDouble(group, VariantBytes.getDouble(data, position));
            case FLOAT -> addDouble(group, ShortestDecimal.widen(VariantBytes.getFloat(data, position)));
            default -> throw VariantNumber.notANumber(data, position);
        }
        counts[group]++;
    }

    private void addDouble(int group, double value) {
        int scale = ShortestDecimal.quickScale(value);
        if (scale >= 0) {
            totals.add(group, ShortestDecimal.unscaled(value, scale), scale);
        } else if (Double.isFinite(value)) {
            totals.add(group, ShortestDecimal.of(value));
            sawHuge[group] |= Math.abs(value) >= 1e38;
        } else {
            nonFinite[group] += value;
        }
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        long[] otherCounts = States.longs(states, 0);
        long[] unscaled = States.longs(states, 1);
        long[] scales = States.longs(states, 2);
        BytesVector remainders = States.part(states, 3).asBytes();
        double[] otherNonFinite = States.part(states, 4).asDoubles().values();
        boolean[] otherHuge = States.part(states, 5).asBooleans().values();
        for (int row = 0; row < size; row++) {
            counts[groups[row]] += otherCounts[row];
            nonFinite[groups[row]] += otherNonFinite[row];
            sawHuge[groups[row]] |= otherHuge[row];
            totals.add(groups[row], unscaled[row], (int) scales[row]);
            if (!remainders.isNull(row)) {
                totals.add(groups[row], new BigDecimal(remainders.string(row)));
            }
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        long[] unscaled = new long[count];
        long[] scales = new long[count];
        BytesVectorBuilder remainders = new BytesVectorBuilder(DataType.VARCHAR, count);
        for (int i = 0; i < count; i++) {
            unscaled[i] = totals.unscaled(groups[i]);
            scales[i] = totals.scale(groups[i]);
            JavaValues.append(remainders, Objects.toString(totals.remainder(groups[i]), null));
        }
        return States.of(
                STATE,
                count,
                States.bigints(Gather.longs(counts, groups, count), count),
                States.bigints(unscaled, count),
                States.bigints(scales, count),
                remainders.build(),
                new DoubleVector(DataType.DOUBLE, count, Gather.doubles(nonFinite, groups, count), null),
                new BooleanVector(count, Gather.booleans(sawHuge, groups, count), null));
    }

    @Override
    public Vector results(int[] groups, int count) {
        return average ? averages(groups, count) : sums(groups, count);
    }

    private Vector averages(int[] groups, int count) {
        DoubleVectorBuilder results = new DoubleVectorBuilder(DataType.DOUBLE, count);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            if (counts[group] == 0) {
                results.appendNull();
            } else if (nonFinite[group] != 0) {
                results.appendDouble(nonFinite[group]);
            } else if (totals.remainder(group) == null) {
                results.appendDouble(Averages.of(totals.unscaled(group), totals.scale(group), counts[group]));
            } else {
                results.appendDouble(Averages.of(totals.total(group), counts[group]));
            }
        }
        return results.build();
    }

    private Vector sums(int[] groups, int count) {
        BytesVectorBuilder results = new BytesVectorBuilder(DataType.VARBINARY, count);
        for (int i = 0; i < count; i++) {
            if (counts[groups[i]] == 0) {
                results.appendNull();
            } else {
                int start = results.position();
                results.commit(writeSum(groups[i], results.reserve(VariantBytes.MAX_SCALAR_SIZE), start) - start);
            }
        }
        return VariantVector.ofScalars(results.build());
    }

    private int writeSum(int group, byte[] target, int position) {
        if (nonFinite[group] != 0) {
            sum.set(nonFinite[group]);
        } else if (totals.remainder(group) == null) {
            sum.set(totals.unscaled(group) >> 63, totals.unscaled(group), totals.scale(group));
        } else {
            BigDecimal total = totals.total(group).stripTrailingZeros();
            sum.setResult(total, !sawHuge[group] && total.scale() <= 0);
        }
        return sum.write(target, position);
    }

    @Override
    public long retainedBytes() {
        return 17L * counts.length + totals.retainedBytes();
    }
}
