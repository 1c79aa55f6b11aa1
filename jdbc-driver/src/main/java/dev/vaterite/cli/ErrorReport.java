package dev.vaterite.cli;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words an error, and points at its place in the SQL. */
final class ErrorReport {
    private static final Pattern PLACE = Pattern.compile("line (\\d{1,9}), column (\\d{1,9}): ");
    private static final int CHARACTERS_BEFORE = 50;
    private static final int CHARACTERS_AFTER = 22;

    private ErrorReport() {}

    static String of(VateriteException failure) {
        return headline(failure, failure.detail());
    }

    /** The report for the statement that starts at an offset of a script. Its place becomes one in the script. */
    static String of(VateriteException failure, String script, int statementStart) {
        Matcher place = PLACE.matcher(failure.detail());
        List<String> before = lines(script.substring(0, statementStart));
        if (!place.lookingAt()) {
            return before.size() > 1 ? of(failure) + "  in the statement at line " + before.size() + "\n" : of(failure);
        }
        int line = Integer.parseInt(place.group(1));
        int column = Integer.parseInt(place.group(2))
                + (line == 1 ? before.get(before.size() - 1).length() : 0);
        List<String> lines = lines(script);
        line = Math.min(lines.size(), line + before.size() - 1);
        return headline(
                        failure,
                        "line " + line + ", column " + column + ": "
                                + failure.detail().substring(place.end()))
                + pointer(lines.get(line - 1), column - 1);
    }

    private static List<String> lines(String text) {
        return List.of(text.split("\r\n|\r|\n", -1));
    }

    private static String headline(VateriteException failure, String detail) {
        String cause =
                failure.code() == ErrorCode.INTERNAL && failure.getCause() != null ? trace(failure.getCause()) : "";
        return "Error: " + failure.code() + ": " + DisplayText.escape(detail) + "\n" + cause;
    }

    private static String trace(Throwable cause) {
        StringWriter text = new StringWriter();
        cause.printStackTrace(new PrintWriter(text));
        return text.toString();
    }

    private static String pointer(String line, int index) {
        int at = Math.max(0, Math.min(index, line.length()));
        int left = Math.min(CHARACTERS_BEFORE, line.codePointCount(0, at));
        int right = Math.min(CHARACTERS_AFTER + CHARACTERS_BEFORE - left, line.codePointCount(at, line.length()));
        int from = line.offsetByCodePoints(at, -left);
        int to = line.offsetByCodePoints(at, right);
        String head = "  " + (from > 0 ? "…" : "") + shown(line.substring(from, at));
        String tail = shown(line.substring(at, to)) + (to < line.length() ? "…" : "");
        return head + tail + "\n" + " ".repeat(DisplayText.width(head)) + "^\n";
    }

    private static String shown(String text) {
        return DisplayText.escape(text.replace('\t', ' '));
    }
}
