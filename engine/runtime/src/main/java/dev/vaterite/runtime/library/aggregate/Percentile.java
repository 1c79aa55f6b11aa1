package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Accumulator;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.ArrayVectorBuilder;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DoubleVectorBuilder;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.ShortestDecimal;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Exact percentiles. The second argument is a fraction or an array of them, the same in all rows; else one half. */
final class Percentile implements Accumulator {
    private static final DataType FRACTIONS = DataType.array(DataType.DOUBLE);

    private final DataType type;
    private final boolean continuous;
    private final boolean several;
    private final QueryContext context;
    private final Collector values;
    private @Nullable List<?> fractions;

    Percentile(DataType type, boolean continuous, boolean several, QueryContext context) {
        this.context = context;
        this.type = type;
        this.continuous = continuous;
        this.several = several;
        this.values = new Collector(type, true, lists -> lists);
    }

    static DataType stateType(DataType type) {
        return States.type(DataType.array(type), FRACTIONS);
    }

    @Override
    public void grow(int groupCount) {
        values.grow(groupCount);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        noteFractions(arguments.length > 1 ? arguments[1] : JavaValues.toConstant(DataType.DOUBLE, 0.5, size));
        values.add(groups, arguments, size);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        noteFractions(States.part(states, 1));
        values.merge(groups, States.part(states, 0), size);
    }

    private void noteFractions(Vector given) {
        int rows = given instanceof ConstantVector ? Math.min(1, given.size()) : given.size();
        Vector distinct = given.slice(0, rows);
        for (int row = 0; row < rows; row++) {
            Object value = JavaValues.get(distinct, row);
            if (value == null) {
                continue;
            }
            List<?> list = value instanceof List<?> array ? array : List.of(value);
            if (fractions == null) {
                list.forEach(Percentile::checkFraction);
                fractions = list;
            } else if (!fractions.equals(list)) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT, "a percentile's fraction must be the same in every row");
            }
        }
    }

    private static void checkFraction(@Nullable Object fraction) {
        if (!(fraction instanceof Double number && Math.abs(number) <= 1)) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "a percentile's fraction is from 0 to 1, not " + fraction);
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        return States.of(
                stateType(type),
                count,
                values.states(groups, count),
                JavaValues.toConstant(FRACTIONS, fractions, count));
    }

    @Override
    public Vector results(int[] groups, int count) {
        ArrayVector lists = values.states(groups, count).asArrays();
        Ranking ranking = new Ranking(lists.elements(), context);
        VectorBuilder results = VectorBuilder.of(several ? DataType.array(type) : type, count);
        VectorBuilder target = several ? ((ArrayVectorBuilder) results).elements() : results;
        for (int i = 0; i < count; i++) {
            if (fractions == null || lists.lengths()[i] == 0) {
                results.appendNull();
                continue;
            }
            for (Object fraction : fractions) {
                append(target, ranking, lists, i, (Double) fraction);
            }
            if (several) {
                ((ArrayVectorBuilder) results).endArray();
            }
        }
        return results.build();
    }

    private void append(VectorBuilder target, Ranking ranking, ArrayVector lists, int list, double fraction) {
        int length = lists.lengths()[list];
        IntUnaryOperator row =
                rank -> ranking.find(lists.offsets()[list], length, fraction < 0 ? length - 1 - rank : rank);
        // In decimal, because 0.07 times 100 is just over 7 in binary, which would pick the next row.
        BigDecimal exact = ShortestDecimal.of(Math.abs(fraction));
        if (!continuous) {
            int rowsNeeded = exact.multiply(BigDecimal.valueOf(length))
                    .setScale(0, RoundingMode.CEILING)
                    .intValue();
            target.append(lists.elements(), row.applyAsInt(Math.max(rowsNeeded - 1, 0)));
            return;
        }
        BigDecimal place = exact.multiply(BigDecimal.valueOf(length - 1L));
        int below = place.intValue();
        double beyond = place.subtract(BigDecimal.valueOf(below)).doubleValue();
        double[] numbers = lists.elements().asDoubles().values();
        double from = numbers[row.applyAsInt(below)];
        double to = beyond == 0 ? from : numbers[row.applyAsInt(below + 1)];
        double between = Double.isFinite(to - from) ? from + beyond * (to - from) : (1 - beyond) * from + beyond * to;
        ((DoubleVectorBuilder) target).appendDouble(from == to ? from : between);
    }

    @Override
    public boolean collectsRows() {
        return true;
    }

    @Override
    public long retainedBytes() {
        return values.retainedBytes();
    }
}
