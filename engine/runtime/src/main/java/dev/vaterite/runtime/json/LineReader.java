package dev.vaterite.runtime.json;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.json.RowJudge.Verdict;

/** The rows of JSON Lines whose lines start within a range of the text. */
final class LineReader extends RowReader {
    private final long to;

    /** Whether the window is still in a line that belongs to the range before. */
    private boolean inEarlierLine;

    LineReader(JsonText text, long from, long to, RowSpans spans, boolean skipBadRows, QueryContext context) {
        // The byte before the range tells whether a line starts at its first.
        super(new TextWindow(text, Math.max(0, from - 1), to, context), spans, false, skipBadRows, context);
        this.to = to;
        this.inEarlierLine = from > 0;
    }

    @Override
    boolean scanWindow() {
        if (inEarlierLine) {
            int end = window.lineEnd(window.position);
            inEarlierLine = end == window.limit;
            window.position = inEarlierLine ? end : end + 1;
        }
        byte[] text = window.bytes;
        int stop = (int) Math.min(window.endOfWholeLines(), to - window.offset(0));
        int at = window.position;
        while (at < stop && !spans.isFull()) {
            at = line(text, at);
        }
        window.position = Math.min(at, window.limit);
        return window.offset(at) < to;
    }

    /** Returns where the next line starts. */
    private int line(byte[] text, int start) {
        spans.beginRow();
        int end = scanner.row(text, scanner.skipSpace(text, start));
        end = end < 0 ? end : scanner.skipSpace(text, end);
        if (end >= 0 && text[end] == '\n') {
            spans.endRow();
            return end + 1;
        }
        end = window.lineEnd(start);
        // Files that were joined end to end have a byte-order mark where each began.
        unusualLine(
                text,
                scanner.skipSpace(
                        text, TextWindow.isByteOrderMark(text, start) ? start + TextWindow.MARK_BYTES : start),
                end);
        return end + 1;
    }

    private void unusualLine(byte[] text, int start, int lineEnd) {
        if (start == lineEnd) {
            return;
        }
        spans.beginRow();
        int scanned = scanner.row(text, start);
        if (scanned >= 0 && scanner.skipSpace(text, scanned) == lineEnd) {
            spans.endRow();
            return;
        }
        Verdict verdict = RowJudge.judge(text, start, lineEnd);
        boolean notOneToALine = verdict.position() == lineEnd;
        if (verdict.error() == null) {
            int next = scanner.skipSpace(text, verdict.position());
            if (next == lineEnd) {
                spans.endUnscannedRow(start, verdict.position());
                return;
            }
            verdict = Verdict.invalid(next, "more text follows the value");
            notOneToALine = true;
        }
        if (!skipBadRows) {
            throw failure(
                    verdict,
                    notOneToALine
                            ? ". Each line must be one whole value; if values span or share lines, name the file .json"
                            : "");
        }
        countSkipped();
    }
}
