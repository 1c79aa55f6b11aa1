package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** The means and centred second moments of one variable or two, updated in the numerically stable way. */
final class Moments extends GrowingAccumulator {
    private static final int COUNT = 0;
    private static final int MEAN_X = 1;
    private static final int XX = 2;
    private static final int MEAN_Y = 3;
    private static final int YY = 4;
    private static final int XY = 5;

    /** A group's sums: {@code xy} is the sum of the products of the distances from the means, and so on. */
    record Summary(double count, double meanX, double xx, double meanY, double yy, double xy) {}

    /** A function of a group that has rows; null where it is undefined. */
    @FunctionalInterface
    interface Statistic extends Serializable {
        @Nullable
        Double of(Summary summary);
    }

    private final int variables;
    private final int width;
    private final Statistic statistic;
    private double[] cells = {};

    /** The arguments are {@code (x)} or {@code (y, x)}. */
    Moments(int variables, Statistic statistic) {
        this.variables = variables;
        this.width = 3 * variables;
        this.statistic = statistic;
    }

    static DataType stateType(int variables) {
        return States.type(Collections.nCopies(3 * variables, DataType.DOUBLE).toArray(new DataType[0]));
    }

    @Override
    void resize(int capacity) {
        cells = Arrays.copyOf(cells, width * capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        double[] y = arguments[0].asDoubles().values();
        double[] x = arguments[variables - 1].asDoubles().values();
        boolean[] nulls = Nulls.any(arguments, size);
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                shift(width * groups[row], 1, x[row], y[row]);
            }
        }
    }

    /** Takes in some rows as if all lay at their means. */
    private void shift(int at, double count, double meanX, double meanY) {
        double before = cells[at + COUNT];
        double share = count / (before + count);
        double distanceX = meanX - cells[at + MEAN_X];
        cells[at + COUNT] = before + count;
        cells[at + MEAN_X] += distanceX * share;
        cells[at + XX] += before * share * distanceX * distanceX;
        if (variables == 2) {
            double distanceY = meanY - cells[at + MEAN_Y];
            cells[at + MEAN_Y] += distanceY * share;
            cells[at + YY] += before * share * distanceY * distanceY;
            cells[at + XY] += before * share * distanceX * distanceY;
        }
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        double[][] parts = new double[width][];
        Arrays.setAll(parts, part -> States.part(states, part).asDoubles().values());
        for (int row = 0; row < size; row++) {
            if (parts[COUNT][row] > 0) {
                int at = width * groups[row];
                shift(at, parts[COUNT][row], parts[MEAN_X][row], variables == 2 ? parts[MEAN_Y][row] : 0);
                cells[at + XX] += parts[XX][row];
                if (variables == 2) {
                    cells[at + YY] += parts[YY][row];
                    cells[at + XY] += parts[XY][row];
                }
            }
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        Vector[] parts = new Vector[width];
        Arrays.setAll(parts, part -> {
            double[] values = new double[count];
            Arrays.setAll(values, i -> cell(groups[i], part));
            return new DoubleVector(DataType.DOUBLE, count, values, null);
        });
        return States.of(stateType(variables), count, parts);
    }

    private double cell(int group, int part) {
        return part < width ? cells[width * group + part] : 0;
    }

    @Override
    public Vector results(int[] groups, int count) {
        VectorBuilder results = VectorBuilder.of(DataType.DOUBLE, count);
        for (int i = 0; i < count; i++) {
            int group = groups[i];
            Summary summary = new Summary(
                    cell(group, COUNT),
                    cell(group, MEAN_X),
                    cell(group, XX),
                    cell(group, MEAN_Y),
                    cell(group, YY),
                    cell(group, XY));
            JavaValues.append(results, summary.count() == 0 ? null : statistic.of(summary));
        }
        return results.build();
    }

    @Override
    public long retainedBytes() {
        return 8L * cells.length;
    }
}
