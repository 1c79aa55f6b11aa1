package dev.vaterite.runtime.parquet.prune;

import java.util.Arrays;
import java.util.function.IntPredicate;

/** Some rows, as ranges in ascending order. */
public final class RowRanges {
    public static final RowRanges NONE = new RowRanges(new long[0]);

    /** The start and the end of each range in turn. They strictly rise. */
    private final long[] edges;

    private RowRanges(long[] edges) {
        this.edges = edges;
    }

    public static RowRanges between(long from, long to) {
        return from < to ? new RowRanges(new long[] {from, to}) : NONE;
    }

    /** The marked zones, given the row that each starts with and then the number of rows. */
    static RowRanges ofZones(long[] starts, IntPredicate marked) {
        long[] edges = new long[2 * starts.length];
        int count = 0;
        for (int zone = 0; zone < starts.length - 1; zone++) {
            if (marked.test(zone) && starts[zone] < starts[zone + 1]) {
                if (count > 0 && edges[count - 1] == starts[zone]) {
                    count--;
                } else {
                    edges[count++] = starts[zone];
                }
                edges[count++] = starts[zone + 1];
            }
        }
        return new RowRanges(Arrays.copyOf(edges, count));
    }

    public int count() {
        return edges.length / 2;
    }

    public long start(int range) {
        return edges[2 * range];
    }

    public long end(int range) {
        return edges[2 * range + 1];
    }

    /** Whether any row from {@code from} up to {@code to} is among these. */
    boolean overlaps(long from, long to) {
        int found = Arrays.binarySearch(edges, from);
        int passed = found >= 0 ? found + 1 : -found - 1;
        return passed % 2 == 1 || edge(passed) < to;
    }

    public RowRanges intersect(RowRanges other) {
        return coveredBy(2, other);
    }

    RowRanges unite(RowRanges other) {
        return coveredBy(1, other);
    }

    /** The rows that are in at least this many of the two. After an odd number of edges, a row is inside. */
    private RowRanges coveredBy(int needed, RowRanges other) {
        long[] merged = new long[edges.length + other.edges.length];
        int count = 0;
        int mine = 0;
        int theirs = 0;
        while (mine < edges.length || theirs < other.edges.length) {
            long row = Math.min(edge(mine), other.edge(theirs));
            mine += mine < edges.length && edges[mine] == row ? 1 : 0;
            theirs += theirs < other.edges.length && other.edges[theirs] == row ? 1 : 0;
            if (mine % 2 + theirs % 2 >= needed != (count % 2 == 1)) {
                merged[count++] = row;
            }
        }
        return new RowRanges(Arrays.copyOf(merged, count));
    }

    private long edge(int index) {
        return index < edges.length ? edges[index] : Long.MAX_VALUE;
    }
}
