package dev.vaterite.runtime.write.parquet;

import dev.vaterite.variant.Utf8;
import java.util.BitSet;
import java.util.Collections;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.internal.column.columnindex.BinaryTruncator;
import org.apache.parquet.internal.column.columnindex.ColumnIndexBuilder;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * The bounds and null counts of a column chunk and of each of its pages. A chunk with a NaN gets no bounds: they would
 * have to leave it out, and readers for which NaN is the largest number would skip its row.
 */
final class ChunkStatistics {
    private static final int MAX_BOUND_LENGTH = 64;

    private final PrimitiveType type;
    private final boolean signedBytes;
    private final Statistics<?> chunk;
    private final ColumnIndexBuilder index;
    private long nans;
    private boolean truncated;

    /** A maximum that starts with the greatest bytes there are cannot be rounded up to a short one. */
    private boolean tooLong;

    ChunkStatistics(SchemaElement leaf) {
        this.signedBytes = leaf.type == Type.FIXED_LEN_BYTE_ARRAY && leaf.isSetPrecision();
        Types.PrimitiveBuilder<PrimitiveType> builder = Types.optional(
                        leaf.type == Type.BYTE_ARRAY
                                ? PrimitiveTypeName.BINARY
                                : PrimitiveTypeName.valueOf(leaf.type.name()))
                .length(leaf.type_length);
        if (signedBytes) {
            builder.as(LogicalTypeAnnotation.decimalType(leaf.scale, leaf.precision));
        } else if (leaf.converted_type == ConvertedType.UTF8) {
            builder.as(LogicalTypeAnnotation.stringType());
        }
        this.type = builder.named(leaf.name);
        this.chunk = Statistics.createStats(type);
        this.index = ColumnIndexBuilder.getBuilder(type, MAX_BOUND_LENGTH);
    }

    /** The values' {@code ids} in a dictionary, if they have any, spare comparing a string twice. */
    void addPage(PageValues values, int @Nullable [] ids, int nulls) {
        Statistics<?> page = Statistics.createStats(type);
        page.incrementNumNulls(nulls);
        if (values.count() > 0) {
            switch (values.type()) {
                case INT32, INT64 -> boundIntegers(values, page);
                case FLOAT, DOUBLE -> boundFloats(values, page);
                default -> boundBytes(values, ids, page);
            }
        }
        chunk.mergeStatistics(page);
        index.add(page);
    }

    private static void boundIntegers(PageValues values, Statistics<?> page) {
        long least = Long.MAX_VALUE;
        long greatest = Long.MIN_VALUE;
        for (int i = 0; i < values.count(); i++) {
            least = Math.min(least, values.number(i));
            greatest = Math.max(greatest, values.number(i));
        }
        for (long bound : new long[] {least, greatest}) {
            if (values.type() == Type.INT32) {
                page.updateStats((int) bound);
            } else {
                page.updateStats(bound);
            }
        }
    }

    private void boundFloats(PageValues values, Statistics<?> page) {
        boolean single = values.type() == Type.FLOAT;
        double least = Double.POSITIVE_INFINITY;
        double greatest = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < values.count(); i++) {
            double value =
                    single ? Float.intBitsToFloat((int) values.number(i)) : Double.longBitsToDouble(values.number(i));
            least = value < least ? value : least;
            greatest = value > greatest ? value : greatest;
            nans += Double.isNaN(value) ? 1 : 0;
        }
        // The format wants a zero bound to take in both zeros.
        for (double bound : new double[] {least == 0 ? -0.0 : least, greatest == 0 ? 0.0 : greatest}) {
            if (single) {
                page.updateStats((float) bound);
            } else {
                page.updateStats(bound);
            }
        }
    }

    private void boundBytes(PageValues values, int @Nullable [] ids, Statistics<?> page) {
        int least = 0;
        int greatest = 0;
        BitSet compared = new BitSet();
        for (int i = 1; i < values.count(); i++) {
            if (ids != null) {
                if (compared.get(ids[i])) {
                    continue;
                }
                compared.set(ids[i]);
            }
            if (compare(values, i, least) < 0) {
                least = i;
            } else if (compare(values, i, greatest) > 0) {
                greatest = i;
            }
        }
        if (values.type() == Type.BOOLEAN) {
            page.updateStats(values.bytes()[least] != 0);
            page.updateStats(values.bytes()[greatest] != 0);
            return;
        }
        Binary min = binary(values, least);
        Binary max = binary(values, greatest);
        truncated |= Math.max(min.length(), max.length()) > MAX_BOUND_LENGTH;
        BinaryTruncator truncator = BinaryTruncator.getTruncator(type);
        min = truncator.truncateMin(min, MAX_BOUND_LENGTH);
        max = truncator.truncateMax(max, MAX_BOUND_LENGTH);
        tooLong |= max.length() > MAX_BOUND_LENGTH;
        if (!tooLong) {
            page.updateStats(min);
            page.updateStats(max);
        }
    }

    private int compare(PageValues values, int left, int right) {
        byte[] bytes = values.bytes();
        int leftStart = values.offset(left);
        int rightStart = values.offset(right);
        if (signedBytes && bytes[leftStart] != bytes[rightStart]) {
            return bytes[leftStart] - bytes[rightStart];
        }
        return Utf8.compare(
                bytes,
                leftStart,
                values.offset(left + 1) - leftStart,
                bytes,
                rightStart,
                values.offset(right + 1) - rightStart);
    }

    private static Binary binary(PageValues values, int index) {
        return Binary.fromReusedByteArray(
                values.bytes(), values.offset(index), values.offset(index + 1) - values.offset(index));
    }

    private boolean hasBounds() {
        return nans == 0 && !tooLong;
    }

    private boolean isFloatingPoint() {
        return type.getPrimitiveTypeName() == PrimitiveTypeName.FLOAT
                || type.getPrimitiveTypeName() == PrimitiveTypeName.DOUBLE;
    }

    org.apache.parquet.format.Statistics ofChunk() {
        var statistics = new org.apache.parquet.format.Statistics().setNull_count(chunk.getNumNulls());
        if (isFloatingPoint()) {
            statistics.setNan_count(nans);
        }
        if (hasBounds() && chunk.hasNonNullValue()) {
            statistics.setMin_value(chunk.getMinBytes()).setMax_value(chunk.getMaxBytes());
            statistics.setIs_min_value_exact(!truncated).setIs_max_value_exact(!truncated);
        }
        return statistics;
    }

    @Nullable
    ColumnIndex columnIndex() {
        var built = hasBounds() ? index.build() : null;
        if (built == null) {
            return null;
        }
        BoundaryOrder order = BoundaryOrder.valueOf(built.getBoundaryOrder().name());
        ColumnIndex pages = new ColumnIndex(built.getNullPages(), built.getMinValues(), built.getMaxValues(), order)
                .setNull_counts(built.getNullCounts());
        return isFloatingPoint() ? pages.setNan_counts(Collections.nCopies(index.getPageCount(), 0L)) : pages;
    }
}
