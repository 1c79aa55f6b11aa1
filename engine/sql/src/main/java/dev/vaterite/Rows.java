package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.sql.catalog.Names;
import dev.vaterite.sql.result.ColumnReader;
import dev.vaterite.sql.result.JavaObjects;
import dev.vaterite.sql.result.RowReader;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query's result, streamed by rows, by batches, or both. It starts before the first row, and columns count from 0. One
 * thread reads it at a time.
 *
 * <p>A getter casts the value as SQL would. Those that give a primitive give 0 or false for NULL; {@link #get} with the
 * boxed class gives null.
 */
public final class Rows implements AutoCloseable {
    private final List<Field> fields;
    private final QueryContext context;
    private final RowReader reader;

    Rows(List<Field> fields, Run run) {
        this.fields = fields;
        this.context = run.context();
        this.reader = new RowReader(fields, run, Long.MAX_VALUE, context);
    }

    /** The columns, in order. */
    public List<ResultColumn> columns() {
        return fields.stream()
                .map(field -> new ResultColumn(field.name(), field.type().toString()))
                .toList();
    }

    /** The index of the first column with this very name, or else with this name in any case. */
    public int indexOf(String name) {
        return Names.indexOf(fields, name);
    }

    /** Moves to the next row, or returns false and frees what the query holds. */
    public boolean next() {
        return reader.next();
    }

    /** Moves past the next rows, at least one and usually a few thousand, and gives them; or null at the end. */
    public @Nullable RowBatch nextBatch() {
        Batch batch = reader.nextBatch();
        return batch == null ? null : new RowBatch(fields, batch, context);
    }

    /** Whether the value is SQL NULL, which a variant null is not. */
    public boolean isNull(int column) {
        return column(column).isNull();
    }

    /** The value as BOOLEAN. */
    public boolean getBoolean(int column) {
        return Boolean.TRUE.equals(column(column).as(DataType.BOOLEAN));
    }

    /** The value as INTEGER. */
    public int getInt(int column) {
        return (int) column(column).asLong(DataType.INTEGER);
    }

    /** The value as BIGINT. */
    public long getLong(int column) {
        return column(column).asLong(DataType.BIGINT);
    }

    /** The value as DOUBLE. */
    public double getDouble(int column) {
        return column(column).asDouble(DataType.DOUBLE);
    }

    /** The value as text. A variant gives its JSON, so cast it to VARCHAR in the query for a string without quotes. */
    public @Nullable String getString(int column) {
        return column(column).text();
    }

    /** The value as a variant, which stays valid after the result moves on. */
    public @Nullable Variant getVariant(int column) {
        return (Variant) column(column).as(DataType.VARIANT);
    }

    /**
     * The value as a Java object, or null for NULL.
     *
     * @param type a class that a {@linkplain PreparedQuery#query parameter} may have; {@code List} for an array or a row;
     *     {@code Map} for a map; or {@code Object} for whichever suits the column
     */
    public <T> @Nullable T get(int column, Class<T> type) {
        return JavaObjects.read(column(column), type, context.zone());
    }

    /** What the query has warned of, such as skipped rows. Complete once the rows have ended or been closed. */
    public List<String> warnings() {
        return context.warnings();
    }

    /** Stops the query and frees what it holds. */
    @Override
    public void close() {
        reader.close();
    }

    private ColumnReader column(int index) {
        return reader.column(checked(index, fields));
    }

    static int checked(int column, List<Field> fields) {
        if (column < 0 || column >= fields.size()) {
            throw new VateriteException(
                    ErrorCode.UNKNOWN_COLUMN,
                    "the result has no column " + column + "; they count from 0 to " + (fields.size() - 1));
        }
        return column;
    }
}
