package dev.vaterite.runtime.file;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;

/** The part of a glob for one name. It has the JDK's syntax, but the JDK's matcher backtracks at each star. */
final class NameGlob implements PathMatcher {
    private static final long COMPILED_BYTES_PER_CHARACTER = 200;

    private final String glob;
    private final Pattern pattern;

    NameGlob(String glob) {
        Heap.require(COMPILED_BYTES_PER_CHARACTER * glob.length());
        this.glob = glob;
        try {
            this.pattern = Pattern.compile(regularExpression(glob), Pattern.DOTALL);
        } catch (PatternSyntaxException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "'" + glob + "' is no file and no glob: a range or a pair of brackets or braces is wrong",
                    e);
        }
    }

    @Override
    public boolean matches(Path name) {
        return pattern.matches(name.toString()) || name.toString().equals(glob);
    }

    private static String regularExpression(String glob) {
        StringBuilder result = new StringBuilder();
        int[] letters = glob.codePoints().toArray();
        boolean inClass = false;
        boolean inChoice = false;
        for (int i = 0; i < letters.length; i++) {
            int letter = letters[i];
            if (inClass) {
                boolean negates = letter == '!' && result.charAt(result.length() - 1) == '[';
                inClass = letter != ']';
                result.append(negates ? "^" : letter == ']' ? "]" : letter == '-' ? "-" : literal(letter));
                continue;
            }
            result.append(
                    switch (letter) {
                        case '*' -> ".*";
                        case '?' -> ".";
                        case '[' -> "[";
                        case '{' -> "(?:";
                        case ',' -> inChoice ? "|" : ",";
                        case '}' -> inChoice ? ")" : literal(letter);
                        default -> literal(letter == '\\' && i + 1 < letters.length ? letters[++i] : letter);
                    });
            inClass = letter == '[';
            inChoice = letter == '{' || inChoice && letter != '}';
        }
        return result.toString();
    }

    private static String literal(int letter) {
        return "\\x{" + Integer.toHexString(letter) + "}";
    }
}
