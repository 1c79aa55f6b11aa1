package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.sql.result.JavaObjects;
import dev.vaterite.sql.result.RowReader;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a result, read a column at a time. It stays valid after the result moves on or closes. Each getter
 * casts like those of {@link Rows}, and gives a new array or list with an entry for each row. One thread reads it at a
 * time.
 */
public final class RowBatch {
    private final List<Field> fields;
    private final Batch batch;
    private final Settings settings;

    RowBatch(List<Field> fields, Batch batch, QueryContext context) {
        this.fields = fields;
        this.batch = batch;
        this.settings = context.settings();
    }

    /** The number of rows. */
    public int size() {
        return batch.size();
    }

    /** Which values are SQL NULL. */
    public boolean[] getNulls(int column) {
        boolean[] nulls = batch.column(Rows.checked(column, fields)).nulls();
        return nulls == null ? new boolean[size()] : Arrays.copyOf(nulls, size());
    }

    /** The values as BIGINT, with 0 for NULL. */
    public long[] getLongs(int column) {
        LongVector vector = cast(column, DataType.BIGINT).asLongs();
        long[] values = Arrays.copyOf(vector.values(), size());
        forEachNull(vector, row -> values[row] = 0);
        return values;
    }

    /** The values as DOUBLE, with 0 for NULL. */
    public double[] getDoubles(int column) {
        DoubleVector vector = cast(column, DataType.DOUBLE).asDoubles();
        double[] values = Arrays.copyOf(vector.values(), size());
        forEachNull(vector, row -> values[row] = 0);
        return values;
    }

    /** The values as objects of a class that {@link Rows#get} takes, with null for NULL. */
    public <T> List<@Nullable T> get(int column, Class<T> type) {
        int index = Rows.checked(column, fields);
        List<@Nullable T> values = new ArrayList<>(size());
        try (RowReader rows =
                new RowReader(fields, BatchCursor.of(List.of(batch)), size(), new QueryContext(settings))) {
            while (rows.next()) {
                values.add(JavaObjects.read(rows.column(index), type, settings.zone()));
            }
        }
        return values;
    }

    private Vector cast(int column, DataType type) {
        Vector values = batch.column(Rows.checked(column, fields));
        try (QueryContext context = new QueryContext(settings)) {
            return Casts.cast(values, type, context);
        } catch (VateriteException e) {
            throw e.at("column " + fields.get(column).name());
        }
    }

    private static void forEachNull(FlatVector vector, IntConsumer action) {
        boolean[] nulls = vector.nulls();
        for (int row = 0; nulls != null && row < vector.size(); row++) {
            if (nulls[row]) {
                action.accept(row);
            }
        }
    }
}
