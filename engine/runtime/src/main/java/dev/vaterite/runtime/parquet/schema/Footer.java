package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.io.FileWindow;
import dev.vaterite.runtime.parquet.io.ThriftReader;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What a file says about itself. Shared between threads, so nobody changes the Thrift structures in it. */
public final class Footer {
    private static final int MAGIC = 0x31524150; // PAR1
    private static final int ENCRYPTED_MAGIC = 0x45524150; // PARE
    private static final int TAIL = 8;
    private static final String SPARK_SCHEMA = "org.apache.spark.sql.parquet.row.metadata";

    private final Node.Struct schema;
    private final List<RowGroupEntry> rowGroups = new ArrayList<>();
    private final BitSet ordered = new BitSet();
    private final int storedBytes;
    private long rows;

    private Footer(FileMetaData stored, int storedBytes) {
        if (stored.isSetEncryption_algorithm()) {
            throw encrypted();
        }
        Intervals.restoreFromEntry(stored);
        List<Element> leaves = new ArrayList<>();
        this.schema = Groups.struct(Element.root(stored, leaves), sparkSchema(stored));
        if (stored.column_orders != null && stored.column_orders.size() == leaves.size()) {
            for (Element leaf : leaves) {
                ordered.set(
                        leaf.leaf(),
                        stored.column_orders.get(leaf.leaf()).isSet() && isOrdered(leaf, stored.created_by));
            }
        }
        this.storedBytes = storedBytes;
        for (RowGroup group : stored.row_groups) {
            if (group.num_rows != 0) {
                check(group, leaves);
                rowGroups.add(new RowGroupEntry(rows, group.num_rows, group.columns));
                rows += group.num_rows;
            }
        }
    }

    static Footer read(FileWindow file) {
        long tail = file.fileSize() - TAIL;
        if (tail < Integer.BYTES) {
            throw Failures.damaged("it is too short to be a Parquet file");
        }
        int offset = file.moveTo(tail, TAIL, 0);
        int length = LittleEndian.getInt(file.bytes(), offset);
        int magic = LittleEndian.getInt(file.bytes(), offset + Integer.BYTES);
        if (magic == ENCRYPTED_MAGIC) {
            throw encrypted();
        }
        if (magic != MAGIC) {
            throw Failures.damaged("it does not end as a Parquet file does, and may have been cut short");
        }
        if (length <= 0 || length > tail - Integer.BYTES) {
            throw Failures.damaged("the footer's length does not fit the file");
        }
        FileMetaData stored = new FileMetaData();
        ThriftReader.read(stored, file, tail - length, tail, "the footer");
        return new Footer(stored, length);
    }

    private static boolean isOrdered(Element leaf, @Nullable String writer) {
        SchemaElement stored = leaf.stored();
        boolean unknown = stored.logicalType != null && !stored.logicalType.isSet();
        // Before Arrow 4, its writer compared the bytes of decimals wrongly.
        boolean misordered = stored.converted_type == ConvertedType.DECIMAL
                && writer != null
                && writer.startsWith("parquet-cpp version");
        return !(unknown
                || misordered
                || stored.type == Type.INT96
                || leaf.is(LogicalType._Fields.GEOMETRY)
                || leaf.is(LogicalType._Fields.GEOGRAPHY));
    }

    private static VateriteException encrypted() {
        return Failures.unsupported("it is encrypted, and encrypted Parquet files are not supported");
    }

    private void check(RowGroup group, List<Element> leaves) {
        if (group.num_rows < 0
                || rows + group.num_rows < 0
                || group.columns.size() != leaves.size()
                || leaves.isEmpty()) {
            throw Failures.damaged("a row group does not match the schema");
        }
        for (Element leaf : leaves) {
            ColumnChunk chunk = group.columns.get(leaf.leaf());
            ColumnMetaData stored = chunk.meta_data;
            if (chunk.file_path != null && !chunk.file_path.isEmpty()) {
                throw Failures.unsupported("column " + leaf.path() + " is kept in another file");
            }
            if (stored == null || stored.type != leaf.stored().type || stored.num_values < group.num_rows) {
                throw Failures.damaged("column " + leaf.path() + " does not match its row group");
            }
            // Nothing reads these, and they are most of a cached footer.
            stored.unsetPath_in_schema();
            stored.unsetEncodings();
            stored.unsetEncoding_stats();
            stored.unsetSize_statistics();
        }
    }

    /** Spark's own schema, if the file has one and may hold a variant that is not annotated. */
    private static @Nullable Variant sparkSchema(FileMetaData stored) {
        int unannotated = 0;
        for (SchemaElement element : stored.schema) {
            unannotated += element.name.equals("metadata") ? 1 : 0;
            unannotated -= element.logicalType != null && element.logicalType.isSetVARIANT() ? 1 : 0;
        }
        if (unannotated > 0 && stored.key_value_metadata != null) {
            for (KeyValue entry : stored.key_value_metadata) {
                if (entry.key.equals(SPARK_SCHEMA) && entry.value != null && entry.value.contains("\"variant\"")) {
                    return Variant.parseJson(entry.value, true);
                }
            }
        }
        return null;
    }

    public Node.Struct schema() {
        return schema;
    }

    /** The row groups that have rows. */
    public List<RowGroupEntry> rowGroups() {
        return rowGroups;
    }

    public long rows() {
        return rows;
    }

    /** Whether the writer says that a leaf's minimums and maximums follow an order that this reader knows. */
    public boolean hasKnownOrder(Node.Leaf leaf) {
        return ordered.get(leaf.index());
    }

    /** The node that a scan column's path starts from. */
    public Node resolve(ScanColumn column) {
        Node node = member(schema, column.column().name());
        for (String name : column.members()) {
            node = node instanceof Node.Struct struct ? member(struct, name) : node;
        }
        return node;
    }

    private static Node member(Node.Struct struct, String name) {
        Node member = struct.members().get(name);
        if (member == null) {
            throw new VateriteException(ErrorCode.UNKNOWN_COLUMN, "there is no column " + name);
        }
        return member;
    }

    /** About how much heap it takes. */
    long retainedBytes() {
        return 512 + 8L * storedBytes;
    }
}
