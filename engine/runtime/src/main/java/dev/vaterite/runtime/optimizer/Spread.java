package dev.vaterite.runtime.optimizer;

import java.util.List;

/**
 * How many values an expression can take.
 *
 * @param span how many the range of those values has room for, or NaN
 * @param isMeasured whether statistics say so; otherwise every row is taken to have its own value
 */
record Spread(double distinct, double span, boolean isMeasured) {
    static Spread ofRows(double rows) {
        return new Spread(Math.max(1, rows), Double.NaN, false);
    }

    static Spread of(Lineage.Origin origin, Lineage lineage) {
        Spread unique = ofRows((double) origin.table().estimatedRows());
        return lineage.summary(origin)
                .map(summary -> {
                    double values = Double.isNaN(summary.span()) ? summary.distinct() : summary.span();
                    return Double.isNaN(values)
                            ? unique
                            : new Spread(Math.min(values, unique.distinct), summary.span(), true);
                })
                .orElse(unique);
    }

    /**
     * The values that two sides of an equality draw from. Keys mostly refer to one another, so the wider range is taken to
     * be filled as sparsely as the sparser side's; without ranges, the side with fewer values has them all.
     */
    Spread meet(Spread other) {
        double wider = Math.max(span, other.span);
        return Double.isFinite(wider)
                ? new Spread(Math.max(1, wider * Math.min(distinct / span, other.distinct / other.span)), wider, true)
                : new Spread(Math.min(distinct, other.distinct), Double.NaN, false);
    }

    /** How many values a key of several columns takes: no more than a table has rows, nor fewer than any column. */
    static double combinations(List<Spread> columns, double tableRows) {
        double product = 1;
        double most = 1;
        for (Spread column : columns) {
            product *= column.distinct;
            most = Math.max(most, column.distinct);
        }
        return Math.max(most, Math.min(product, tableRows));
    }
}
