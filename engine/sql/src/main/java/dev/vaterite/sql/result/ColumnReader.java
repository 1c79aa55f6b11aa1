package dev.vaterite.sql.result;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.variant.JsonPrinter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One column's value in the current row, as any type that SQL can cast it to. It casts a whole batch at once, unless
 * that fails: another row's value must not spoil this one.
 */
public final class ColumnReader {
    private final RowReader rows;
    private final int index;
    private final Field field;
    private final QueryContext context;
    /** A program may read one column as several types in turn, and each must be cast only once. */
    private final List<Conversion> conversions = new ArrayList<>();

    private @Nullable Batch convertedBatch;
    private int position;
    private boolean wasNull;

    /** A batch's values as a type, or null if some do not convert. Without a type they are a variant's JSON. */
    private record Conversion(
            @Nullable DataType type, @Nullable FlatVector values) {}

    ColumnReader(RowReader rows, int index, Field field, QueryContext context) {
        this.rows = rows;
        this.index = index;
        this.field = field;
        this.context = context;
    }

    public Field field() {
        return field;
    }

    /** Whether the value last read was NULL, as a variant null is once it is cast. */
    public boolean wasNull() {
        return wasNull;
    }

    /** Whether the value is NULL as it stands, which a variant null is not. */
    public boolean isNull() {
        return rows.batch().column(index).isNull(rows.row());
    }

    /** The value as text. A variant gives its JSON, so its strings are quoted. */
    public @Nullable String text() {
        BytesVector text = (BytesVector) read(field.type().is(Kind.VARIANT) ? null : DataType.VARCHAR);
        return wasNull ? null : text.string(position);
    }

    /** The value as a type that is stored in a long; 0 for NULL. */
    public long asLong(DataType type) {
        LongVector longs = (LongVector) read(type);
        return wasNull ? 0 : longs.values()[position];
    }

    /** The value as REAL or DOUBLE; 0 for NULL. */
    public double asDouble(DataType type) {
        DoubleVector doubles = (DoubleVector) read(type);
        return wasNull ? 0 : doubles.values()[position];
    }

    /** The value as the {@link JavaValues Java value} of a type. */
    public @Nullable Object as(DataType type) {
        FlatVector values = read(type);
        return JavaValues.get(values, position);
    }

    /** The value with all its digits, whatever its type's scale. */
    public @Nullable BigDecimal asDecimal() {
        if (field.type().is(Kind.DECIMAL)) {
            return (BigDecimal) as(field.type());
        }
        if (field.type().kind().isInteger() || field.type().is(Kind.BOOLEAN)) {
            long whole = asLong(DataType.BIGINT);
            return wasNull ? null : BigDecimal.valueOf(whole);
        }
        Object text = as(DataType.VARCHAR);
        try {
            return text == null ? null : new BigDecimal(text.toString().strip());
        } catch (NumberFormatException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_CAST,
                    "column " + field.name() + ": " + Casts.describe(current(), 0, context) + " is not a number",
                    e);
        }
    }

    private FlatVector read(@Nullable DataType type) {
        FlatVector converted = wholeBatch(type);
        position = converted == null ? 0 : rows.row();
        FlatVector values = converted == null ? convert(current(), type) : converted;
        wasNull = values.isNull(position);
        return values;
    }

    private @Nullable FlatVector wholeBatch(@Nullable DataType type) {
        Batch batch = rows.batch();
        if (batch != convertedBatch) {
            convertedBatch = batch;
            conversions.clear();
        }
        for (int i = 0; i < conversions.size(); i++) {
            if (Objects.equals(conversions.get(i).type(), type)) {
                return conversions.get(i).values();
            }
        }
        FlatVector values;
        try {
            values = convert(batch.column(index), type);
        } catch (VateriteException e) {
            values = null;
        }
        conversions.add(new Conversion(type, values));
        return values;
    }

    private Vector current() {
        return rows.batch().column(index).slice(rows.row(), 1);
    }

    private FlatVector convert(Vector values, @Nullable DataType type) {
        try {
            return (type == null ? new JsonPrinter().print(values) : Casts.cast(values, type, context)).flat();
        } catch (VateriteException e) {
            throw context.located(e.at("column " + field.name()));
        }
    }
}
