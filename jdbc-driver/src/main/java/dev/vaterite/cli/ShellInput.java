package dev.vaterite.cli;

import dev.vaterite.sql.parser.Scripts;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor when the input is whole, and which word the cursor is in. */
final class ShellInput implements Parser {
    private static final Pattern COMMAND =
            Pattern.compile("\\s*(?:[.\\\\]([a-z?][^;\\n]*)|(help|quit|exit));?\\s*", Pattern.CASE_INSENSITIVE);

    /** The words of a command to the shell, without its dot or backslash; none if the input is SQL. */
    static List<String> command(String input) {
        Matcher command = COMMAND.matcher(input);
        if (!command.matches()) {
            return List.of();
        }
        return List.of(Objects.requireNonNullElse(command.group(1), command.group(2))
                .toLowerCase(Locale.ROOT)
                .split("\\s+", 0));
    }

    static boolean isWhole(String input) {
        return !command(input).isEmpty() || Scripts.isWhole(input);
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !isWhole(line)) {
            throw new EOFError(-1, -1, "the statement has no semicolon yet");
        }
        int start = cursor;
        while (start > 0 && (Character.isLetterOrDigit(line.charAt(start - 1)) || line.charAt(start - 1) == '_')) {
            start--;
        }
        boolean opensQuote = start > 0
                && line.charAt(start - 1) == '"'
                && line.chars().limit(start).filter(next -> next == '"').count() % 2 == 1;
        return new Word(line, cursor, line.substring(opensQuote ? start - 1 : start, cursor));
    }

    @Override
    public boolean isEscapeChar(char next) {
        return false;
    }

    /** The part of a name that ends at the cursor. */
    private record Word(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
