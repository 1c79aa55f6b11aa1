package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.io.FileWindow;
import dev.vaterite.runtime.parquet.io.ThriftReader;
import dev.vaterite.runtime.parquet.page.BoundsDecoder;
import dev.vaterite.runtime.parquet.page.Chunk;
import dev.vaterite.runtime.parquet.schema.Conversion;
import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What statistics say about a leaf in each of some stretches of rows: a file's row groups, or a row group's pages. A
 * bound need not be a value that occurs, and is NULL where it is unknown.
 */
final class Zones {
    /** The row that each zone starts with, and then the number of rows. */
    final long[] starts;

    /** Where every row is known to be NULL. */
    final boolean[] empty;

    /** Where no row is NULL. */
    final boolean[] full;

    private final Node.Leaf leaf;
    private final List<@Nullable ByteBuffer> minimums = new ArrayList<>();
    private final List<@Nullable ByteBuffer> maximums = new ArrayList<>();
    private final boolean[] withoutNaN;

    private Zones(Node.Leaf leaf, int count, long rows) {
        this.leaf = leaf;
        starts = new long[count + 1];
        starts[count] = rows;
        empty = new boolean[count];
        full = new boolean[count];
        withoutNaN = new boolean[count];
    }

    static Zones ofRowGroups(Footer footer, Node.Leaf leaf) {
        List<RowGroupEntry> groups = footer.rowGroups();
        Zones zones = new Zones(leaf, groups.size(), footer.rows());
        for (int i = 0; i < groups.size(); i++) {
            RowGroupEntry group = groups.get(i);
            Statistics stored = Objects.requireNonNullElseGet(group.chunk(leaf).meta_data.statistics, Statistics::new);
            zones.starts[i] = group.firstRow();
            zones.empty[i] = group.isEmpty(leaf);
            zones.full[i] = group.nullCount(leaf) == 0;
            zones.withoutNaN[i] = stored.isSetNan_count() && stored.nan_count == 0;
            if (stored.isSetMin_value() && hasSoundBounds(footer, leaf)) {
                zones.add(stored.min_value, stored.max_value);
            } else {
                zones.add(isSigned(leaf) ? stored.min : null, stored.max);
            }
        }
        return zones;
    }

    /** The pages of a chunk, or null if the file has no usable index of them. */
    static @Nullable Zones ofPages(Footer footer, RowGroupEntry group, Chunk chunk, FileWindow file) {
        ColumnChunk entry = group.chunk(chunk.leaf());
        int count = entry.column_index_offset > 0 ? chunk.locations(file).size() : 0;
        if (count < 2) {
            return null;
        }
        ColumnIndex index = new ColumnIndex();
        ThriftReader.read(
                index,
                file,
                entry.column_index_offset,
                entry.column_index_offset + entry.column_index_length,
                "a page index");
        if (index.null_pages.size() != count || index.min_values.size() != count || index.max_values.size() != count) {
            throw Failures.damaged("the page indexes of " + chunk.leaf().path() + " do not match");
        }
        Zones zones = new Zones(chunk.leaf(), count, group.rows());
        List<PageLocation> pages = chunk.locations(file);
        for (int i = 0; i < count; i++) {
            zones.starts[i] = pages.get(i).first_row_index;
        }
        boolean sound = hasSoundBounds(footer, chunk.leaf());
        for (int i = 0; i < count; i++) {
            // Writers that keep no statistics have marked pages as null, so the count of NULLs must agree.
            long nulls = countAt(index.null_counts, i);
            zones.empty[i] = index.null_pages.get(i) && nulls == zones.starts[i + 1] - zones.starts[i];
            zones.full[i] = !index.null_pages.get(i) && nulls == 0;
            zones.withoutNaN[i] = countAt(index.nan_counts, i) == 0;
            zones.add(sound && !index.null_pages.get(i) ? index.min_values.get(i) : null, index.max_values.get(i));
        }
        return zones;
    }

    private static long countAt(@Nullable List<Long> counts, int page) {
        return counts == null || page >= counts.size() ? -1 : counts.get(page);
    }

    private static boolean hasSoundBounds(Footer footer, Node.Leaf leaf) {
        return footer.hasKnownOrder(leaf) || isSigned(leaf);
    }

    /** Whether the leaf's order is the signed one, which is all that the older statistics and writers knew. */
    private static boolean isSigned(Node.Leaf leaf) {
        return switch (leaf.physical()) {
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY, INT96 -> false;
            default -> leaf.conversion() != Conversion.UNSIGNED_32 && leaf.conversion() != Conversion.UNSIGNED_64;
        };
    }

    private void add(@Nullable ByteBuffer minimum, @Nullable ByteBuffer maximum) {
        minimums.add(minimum);
        maximums.add(maximum);
    }

    int count() {
        return empty.length;
    }

    FlatVector lower() {
        FlatVector bounds = BoundsDecoder.decode(leaf, minimums);
        if (!(bounds instanceof DoubleVector floats)) {
            return bounds;
        }
        // Writers that meet a NaN first leave it as the minimum.
        boolean[] unknown = new boolean[count()];
        for (int i = 0; i < unknown.length; i++) {
            unknown[i] = Double.isNaN(floats.values()[i]);
        }
        return floats.nullWhere(unknown).flat();
    }

    FlatVector upper() {
        FlatVector bounds = BoundsDecoder.decode(leaf, maximums);
        if (!(bounds instanceof DoubleVector floats)) {
            return bounds;
        }
        // A maximum leaves out NaN, which is the largest number. One that is NaN casts doubt on the minimum as well.
        boolean[] unknown = new boolean[count()];
        double[] values = new double[count()];
        for (int i = 0; i < values.length; i++) {
            unknown[i] = floats.isNull(i) || Double.isNaN(floats.values()[i]);
            values[i] = withoutNaN[i] ? floats.values()[i] : Double.NaN;
        }
        return new DoubleVector(floats.type(), values.length, values, unknown);
    }
}
