package dev.vaterite.runtime.json;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.json.RowJudge.Verdict;
import dev.vaterite.variant.VateriteException;
import java.util.Objects;

/** Cuts a text into checked rows. */
abstract sealed class RowReader permits LineReader, DocumentReader {
    final TextWindow window;
    final RowSpans spans;
    final RowScanner scanner;
    final boolean skipBadRows;
    private final QueryContext context;

    RowReader(TextWindow window, RowSpans spans, boolean valuesSpanLines, boolean skipBadRows, QueryContext context) {
        this.window = window;
        this.spans = spans;
        this.scanner = new RowScanner(spans, valuesSpanLines);
        this.skipBadRows = skipBadRows;
        this.context = context;
    }

    /** Replaces the rows in {@link #spans} by the next ones, which lie in {@link #window}. False if there are none. */
    final boolean nextRows() {
        spans.clear();
        boolean more = scanWindow();
        while (spans.rows() == 0 && more && !window.ended) {
            window.advance();
            more = scanWindow();
        }
        return spans.rows() > 0;
    }

    /** Adds rows until {@link #spans} is full or the window holds no further whole row. False if none can follow. */
    abstract boolean scanWindow();

    final void countSkipped() {
        context.count(Counter.BAD_ROWS_SKIPPED, 1);
        context.checkCancelled();
    }

    final VateriteException failure(Verdict verdict, String advice) {
        VateriteException error = Objects.requireNonNull(verdict.error());
        return new VateriteException(
                error.code(), window.place(verdict.position()) + ": " + error.detail() + advice, error);
    }
}
