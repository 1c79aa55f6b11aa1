package dev.vaterite.cli;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.variant.JsonPrinter;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Prints an aligned table. It holds back only the first rows, from which it takes the columns' widths. */
final class TablePrinter implements RowPrinter {
    private static final int ROWS_MEASURED = 1000;
    private static final int CHARACTERS_HELD = 1 << 22;
    private static final int CHARACTERS_PER_WRITE = 1 << 13;

    private final List<Field> columns;
    private final int screenWidth;
    private final Consumer<CharSequence> output;
    private final QueryContext context;
    private final JsonPrinter json = new JsonPrinter();
    private final StringBuilder text = new StringBuilder();
    private final List<String[]> held = new ArrayList<>();
    private long charactersHeld;
    private @Nullable TableLayout layout;
    private long count;

    /** A {@code screenWidth} of 0 means no screen, so that nothing is wrapped or cut. */
    TablePrinter(List<Field> columns, int screenWidth, Consumer<CharSequence> output, QueryContext context) {
        this.columns = columns;
        this.screenWidth = screenWidth;
        this.output = output;
        this.context = context;
    }

    @Override
    public void print(Batch rows) {
        BytesVector[] values = new BytesVector[columns.size()];
        Arrays.setAll(values, column -> toText(rows.column(column)));
        for (int row = 0; row < rows.size(); row++) {
            String[] cells = new String[values.length];
            for (int column = 0; column < cells.length; column++) {
                cells[column] = values[column].isNull(row) ? "NULL" : DisplayText.escape(values[column].string(row));
            }
            add(cells);
        }
        flush();
    }

    @Override
    public void finish() {
        TableLayout chosen = layout == null ? layOut() : layout;
        text.append('(').append(rowCount(count));
        text.append(chosen.hasCutValues() ? "; the jsonl format shows long values whole)\n" : ")\n");
        flush();
    }

    static String rowCount(long rows) {
        return rows + (rows == 1 ? " row" : " rows");
    }

    private BytesVector toText(Vector values) {
        return values.type().is(Kind.VARIANT)
                ? json.print(values)
                : Casts.cast(values, DataType.VARCHAR, context).asBytes();
    }

    private void add(String[] cells) {
        count++;
        if (layout != null) {
            append(layout, cells);
            return;
        }
        held.add(cells);
        for (String cell : cells) {
            charactersHeld += cell.length();
        }
        if (held.size() == ROWS_MEASURED || charactersHeld > CHARACTERS_HELD) {
            layOut();
        }
    }

    private TableLayout layOut() {
        TableLayout chosen = TableLayout.choose(columns, held, screenWidth);
        layout = chosen;
        chosen.appendHeader(text);
        held.forEach(cells -> append(chosen, cells));
        held.clear();
        return chosen;
    }

    private void append(TableLayout chosen, String[] cells) {
        chosen.appendRow(cells, text);
        if (text.length() > CHARACTERS_PER_WRITE) {
            flush();
            context.checkCancelled();
        }
    }

    private void flush() {
        output.accept(text);
        text.setLength(0);
    }
}
