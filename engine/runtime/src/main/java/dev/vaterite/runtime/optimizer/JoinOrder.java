package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Joins the tables of a graph: it keeps joining the two connected parts with the smallest estimated result. */
final class JoinOrder {
    private final EqualSets equalSets;
    private final List<Link> links;

    /**
     * A condition over several tables, other than the equalities in {@link EqualSets}.
     *
     * @param share how many of all pairs of rows it keeps
     */
    record Link(Expr condition, BitSet tables, boolean isKey, double share) {}

    /**
     * Some tables, joined.
     *
     * @param columns which column of the graph each output is
     * @param work about how many rows its joins handle
     */
    record Part(Plan plan, BitSet tables, List<Integer> columns, double rows, double largestTable, double work) {
        /** Expressions over the graph's columns, as ones over this part's. */
        List<Expr> restate(List<Expr> expressions) {
            return expressions.stream()
                    .map(expression -> expression.remap(columns::indexOf))
                    .toList();
        }
    }

    JoinOrder(EqualSets equalSets, List<Link> links) {
        this.equalSets = equalSets;
        this.links = links;
    }

    /** The work of one join. A row costs more to keep in memory than to look up. */
    static double work(double left, double right) {
        return Math.max(left, right) + 3 * Math.min(left, right);
    }

    Part join(List<Part> tables) {
        List<Part> parts = new ArrayList<>(tables);
        while (parts.size() > 1) {
            joinCheapest(parts);
        }
        return parts.get(0);
    }

    private void joinCheapest(List<Part> parts) {
        int first = 0;
        int second = 1;
        double least = Double.POSITIVE_INFINITY;
        boolean connected = false;
        for (int i = 0; i < parts.size(); i++) {
            for (int j = i + 1; j < parts.size(); j++) {
                List<Link> ready = ready(parts.get(i), parts.get(j));
                boolean hasKey =
                        equalSets.connects(parts.get(i).tables(), parts.get(j).tables())
                                || !ready.isEmpty() && ready.stream().anyMatch(Link::isKey);
                if (connected && !hasKey) {
                    continue;
                }
                double rows = rows(parts.get(i), parts.get(j), ready);
                if (hasKey != connected || rows < least) {
                    first = i;
                    second = j;
                    least = rows;
                    connected = hasKey;
                }
            }
        }
        Part other = parts.remove(second);
        Part one = parts.get(first);
        parts.set(first, one.rows() >= other.rows() ? join(one, other) : join(other, one));
    }

    private double rows(Part left, Part right, List<Link> ready) {
        List<Spread> keys = equalSets.spreads(left.tables(), right.tables());
        double rows = left.rows() * right.rows();
        for (Link link : ready) {
            if (link.isKey()) {
                keys.add(Spread.ofRows(1 / link.share()));
            } else {
                rows *= link.share();
            }
        }
        return Math.max(1, rows / Spread.combinations(keys, Math.min(left.largestTable(), right.largestTable())));
    }

    /** The links that need both parts and no other. */
    private List<Link> ready(Part left, Part right) {
        return links.isEmpty()
                ? List.of()
                : links.stream()
                        .filter(link -> link.tables().intersects(left.tables())
                                && link.tables().intersects(right.tables())
                                && link.tables().stream()
                                        .allMatch(table -> left.tables().get(table)
                                                || right.tables().get(table)))
                        .toList();
    }

    private Part join(Part probe, Part build) {
        List<Link> ready = ready(probe, build);
        List<Expr> on = new ArrayList<>(equalSets.between(probe.tables(), build.tables()));
        ready.forEach(link -> on.add(link.condition()));
        List<Integer> columns = Stream.concat(probe.columns().stream(), build.columns().stream())
                .toList();
        BitSet both = (BitSet) probe.tables().clone();
        both.or(build.tables());
        on.replaceAll(condition -> condition.remap(columns::indexOf));
        double rows = rows(probe, build, ready);
        return new Part(
                EitherKey.apply(JoinPushdown.join(JoinKind.INNER, probe.plan(), build.plan(), on), build.rows()),
                both,
                columns,
                rows,
                Math.max(probe.largestTable(), build.largestTable()),
                probe.work() + build.work() + work(probe.rows(), build.rows()) + rows);
    }
}
