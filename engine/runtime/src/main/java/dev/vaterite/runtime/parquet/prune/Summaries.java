package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.plan.ColumnSummary;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import java.util.List;
import java.util.Optional;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Sums up the statistics of a file's row groups, for the optimiser. */
public final class Summaries {
    /** A row group whose values repeat this often is taken to hold all of the column's. */
    private static final int REPEATS = 10;

    private Summaries() {}

    public static Optional<ColumnSummary> of(Footer footer, ScanColumn column) {
        Subject subject = Subject.of(new Expr.Column(0, column.type()), List.of(column), footer);
        if (subject == null) {
            return Optional.empty();
        }
        Zones zones = Zones.ofRowGroups(footer, subject.leaf());
        FlatVector lower = zones.lower();
        FlatVector upper = zones.upper();
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        double distinct = Double.NaN;
        boolean complete = true;
        for (int i = 0; i < zones.count(); i++) {
            RowGroupEntry group = footer.rowGroups().get(i);
            complete &= group.isEmpty(subject.value());
            if (!zones.empty[i]) {
                least = Math.min(least, position(lower, i));
                greatest = Math.max(greatest, position(upper, i));
            }
            Statistics stored = group.chunk(subject.leaf()).meta_data.statistics;
            if (stored != null && stored.distinct_count > 0 && stored.distinct_count <= group.rows() / REPEATS) {
                distinct = Math.max(Double.isNaN(distinct) ? 0 : distinct, (double) stored.distinct_count);
            }
        }
        return Optional.of(new ColumnSummary(
                subject.leaf().type(), complete, least, greatest, distinct, exactRange(footer, subject.leaf())));
    }

    /** The least and greatest values of a leaf, or null unless they are longs that the statistics give exactly. */
    static @Nullable LongRange exactRange(Footer footer, Node.Leaf leaf) {
        Zones zones = Zones.ofRowGroups(footer, leaf);
        if (!(zones.lower() instanceof LongVector lower && zones.upper() instanceof LongVector upper)) {
            return null;
        }
        LongRange range = LongRange.EMPTY;
        for (int i = 0; i < zones.count(); i++) {
            if (zones.empty[i]) {
                continue;
            }
            if (lower.isNull(i)
                    || upper.isNull(i)
                    || lower.values()[i] > upper.values()[i]
                    || isLoose(footer.rowGroups().get(i).chunk(leaf).meta_data.statistics)) {
                return null;
            }
            range = range.union(new LongRange(lower.values()[i], upper.values()[i]));
        }
        return range;
    }

    private static boolean isLoose(Statistics bounds) {
        return (bounds.isSetIs_min_value_exact() && !bounds.is_min_value_exact)
                || (bounds.isSetIs_max_value_exact() && !bounds.is_max_value_exact);
    }

    private static double position(FlatVector bounds, int zone) {
        Kind kind = bounds.type().kind();
        if (bounds.isNull(zone) || !(kind.isNumber() || kind == Kind.DATE || kind.isTimestamp())) {
            return Double.NaN;
        }
        return ColumnSummary.position(JavaValues.get(bounds, zone));
    }
}
