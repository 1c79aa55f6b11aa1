package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Function;

/** A header, then each row's values as their cast to VARCHAR spells them. NULL is an empty field. */
public final class Csv extends TextFormat {
    private final List<Field> columns;
    private final boolean[] numeric;
    private final QueryContext context;

    public Csv(List<Field> columns, Compression compression, QueryContext context) {
        super("csv", compression);
        this.columns = columns;
        this.context = context;
        this.numeric = new boolean[columns.size()];
        for (int column = 0; column < numeric.length; column++) {
            numeric[column] = columns.get(column).type().kind().isNumber();
        }
    }

    @Override
    public void appendHeader(ByteSink out) {
        for (int column = 0; column < columns.size(); column++) {
            byte[] name = columns.get(column).name().getBytes(StandardCharsets.UTF_8);
            CsvField.append(name, 0, name.length, out);
            out.append(column + 1 < columns.size() ? ',' : '\n');
        }
    }

    @Override
    Function<Vector, BytesVector> newPrinter(int column) {
        Kernel toText = Casts.kernel(columns.get(column).type(), DataType.VARCHAR, false, context);
        return values -> toText.apply(new Vector[] {values}, values.size()).asBytes();
    }

    @Override
    void appendLine(BytesVector[] cells, int row, ByteSink out) {
        for (int column = 0; column < cells.length; column++) {
            BytesVector text = cells[column];
            if (column > 0) {
                out.append(',');
            }
            if (text.isNull(row)) {
                continue;
            }
            if (numeric[column]) {
                out.append(text.data(), text.offsets()[row], text.lengths()[row]);
            } else {
                CsvField.append(text.data(), text.offsets()[row], text.lengths()[row], out);
            }
        }
    }
}
