package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.variant.JsonPrinter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantJsonWriter;
import dev.vaterite.variant.VateriteException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** An object for each row, with the columns in their order; a lone VARIANT column is written bare. */
public final class JsonLines extends TextFormat {
    private static final byte[] NULL = {'n', 'u', 'l', 'l'};

    private final List<Field> columns;
    private final QueryContext context;
    private final boolean bare;
    private final boolean arraysAllowed;

    /** What precedes each column's value. */
    private final byte[][] labels;

    /** A reader takes an array in a .json file for many rows, so there {@code arraysAllowed} is false. */
    public JsonLines(List<Field> columns, Compression compression, boolean arraysAllowed, QueryContext context) {
        super("jsonl", compression);
        this.columns = columns;
        this.context = context;
        this.bare = columns.size() == 1 && columns.get(0).type().is(Kind.VARIANT);
        this.arraysAllowed = arraysAllowed;
        this.labels = new byte[columns.size()][];
        Arrays.setAll(labels, column -> bare ? new byte[0] : label(column));
    }

    private byte[] label(int column) {
        byte[] name = columns.get(column).name().getBytes(StandardCharsets.UTF_8);
        ByteSink label = new ByteSink();
        label.append(column == 0 ? '{' : ',');
        VariantJsonWriter.writeString(name, 0, name.length, label);
        label.append(':');
        return label.toByteArray();
    }

    @Override
    public void appendHeader(ByteSink out) {}

    @Override
    Function<Vector, BytesVector> newPrinter(int column) {
        DataType type = columns.get(column).type();
        // A variant cannot hold an interval, so that is written as its text.
        DataType held = type.is(Kind.INTERVAL_MONTHS) || type.is(Kind.INTERVAL_MICROS) ? DataType.VARCHAR : type;
        UnaryOperator<Vector> toHeld = Casts.function(type, held, false, context);
        UnaryOperator<Vector> toVariant = Casts.function(held, DataType.VARIANT, false, context);
        JsonPrinter printer = bare ? new JsonPrinter() : new JsonPrinter(new ChildCursor().deeper());
        return values -> printer.print(toVariant.apply(toHeld.apply(values)));
    }

    @Override
    void appendLine(BytesVector[] cells, int row, ByteSink out) {
        int start = out.size();
        for (int column = 0; column < cells.length; column++) {
            BytesVector json = cells[column];
            out.append(labels[column], 0, labels[column].length);
            if (json.isNull(row)) {
                out.append(NULL, 0, NULL.length);
            } else {
                out.append(json.data(), json.offsets()[row], json.lengths()[row]);
            }
        }
        if (!bare) {
            out.append('}');
        } else if (!arraysAllowed && out.bytes()[start] == '[') {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "a row is an array, which in a .json file reads back as a row for each element; name the file .jsonl");
        }
    }
}
