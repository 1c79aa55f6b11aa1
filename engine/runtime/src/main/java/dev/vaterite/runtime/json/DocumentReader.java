package dev.vaterite.runtime.json;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.json.RowJudge.Verdict;

/** The rows of a {@code .json} file: its top-level values, with the elements of each top-level array in its place. */
final class DocumentReader extends RowReader {
    /** What may come next. */
    private enum Expected {
        DOCUMENT,
        ELEMENT_OR_END,
        ELEMENT,
        COMMA_OR_END
    }

    private Expected expected = Expected.DOCUMENT;

    DocumentReader(JsonText text, RowSpans spans, boolean skipBadRows, QueryContext context) {
        super(new TextWindow(text, 0, Long.MAX_VALUE, context), spans, true, skipBadRows, context);
    }

    @Override
    boolean scanWindow() {
        byte[] text = window.bytes;
        while (!spans.isFull()) {
            int at = scanner.skipSpace(text, window.position);
            window.position = at;
            if (mayBeCutOff(at)) {
                return true;
            }
            if (at == window.limit) {
                if (expected != Expected.DOCUMENT) {
                    throw failure(Verdict.invalid(at, "the text ends inside the top-level array"), "");
                }
                return false;
            }
            if (!punctuation(text, at) && !row(text, at)) {
                return true;
            }
        }
        return true;
    }

    /** Whether what was found at a position might change with the text that is yet to be read. */
    private boolean mayBeCutOff(int position) {
        return !window.ended && position >= window.limit - RowScanner.LOOKAHEAD;
    }

    /** Steps over what stands between rows; false if a row is next. */
    private boolean punctuation(byte[] text, int at) {
        if (expected == Expected.DOCUMENT && TextWindow.isByteOrderMark(text, at)) {
            window.position += TextWindow.MARK_BYTES;
            return true;
        }
        if (expected == Expected.DOCUMENT && text[at] == '[') {
            expected = Expected.ELEMENT_OR_END;
        } else if ((expected == Expected.ELEMENT_OR_END || expected == Expected.COMMA_OR_END) && text[at] == ']') {
            expected = Expected.DOCUMENT;
        } else if (expected == Expected.ELEMENT && text[at] == ']') {
            throw failure(Verdict.invalid(at, "the top-level array has a comma before its ']'"), "");
        } else if (expected != Expected.COMMA_OR_END) {
            return false;
        } else if (text[at] == ',') {
            expected = Expected.ELEMENT;
        } else {
            throw failure(Verdict.invalid(at, "expected ',' or ']' after an element of the top-level array"), "");
        }
        window.position++;
        return true;
    }

    /** Takes or skips one row; false if that needs more text. */
    private boolean row(byte[] text, int start) {
        spans.beginRow();
        int end = scanner.row(text, start);
        int wordEnd = text[start] == '{' || text[start] == '[' || text[start] == '"' ? -1 : wordEnd(text, start);
        if (mayBeCutOff(Math.max(wordEnd, end < 0 ? ~end : end))) {
            return false;
        }
        if (end >= 0 && end >= wordEnd) {
            spans.endRow();
        } else {
            Verdict verdict = RowJudge.judge(text, start, wordEnd > start ? wordEnd : window.limit);
            end = verdict.position();
            if (mayBeCutOff(end)) {
                return false;
            }
            if (verdict.error() != null || end < wordEnd) {
                return skipLine(
                        text,
                        start,
                        verdict.error() != null ? verdict : Verdict.invalid(end, "more text follows the value"));
            }
            spans.endUnscannedRow(start, end);
        }
        window.position = end;
        expected = expected == Expected.DOCUMENT ? Expected.DOCUMENT : Expected.COMMA_OR_END;
        return true;
    }

    /** A number or literal has no closing mark, so it runs to the next separator: {@code 01} is not two rows. */
    private int wordEnd(byte[] text, int start) {
        String separators = expected == Expected.DOCUMENT ? " \t\r\n" : " \t\r\n,]";
        int at = start;
        while (at < window.limit && separators.indexOf(text[at]) < 0) {
            at++;
        }
        return at;
    }

    /** Lines are often saved as .json. A bad row that goes on, indented, has no clear end, and neither has one in an array. */
    private boolean skipLine(byte[] text, int start, Verdict verdict) {
        if (!skipBadRows) {
            throw failure(verdict, "");
        }
        int next = scanner.skipSpace(text, window.lineEnd(start));
        if (mayBeCutOff(next)) {
            return false;
        }
        boolean goesOn = next < window.limit && (text[next - 1] != '\n' || "\"}],".indexOf(text[next]) >= 0);
        if (expected != Expected.DOCUMENT || goesOn) {
            throw failure(verdict, ". Only a row that is a line of its own can be skipped");
        }
        countSkipped();
        window.position = next;
        return true;
    }
}
