package dev.vaterite.runtime.library.scalar.regex;

import dev.vaterite.runtime.library.scalar.text.ByteSearch;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** For a pattern that is a few plain ASCII characters, as most separators are. */
final class LiteralFinder implements Finder {
    private static final Pattern PLAIN =
            Pattern.compile("(?:\\\\\\p{Punct}|[\\p{ASCII}&&[^\\\\.+*?()|\\[\\]{}^$]]){1,8}");

    private final byte[] literal;
    private byte[] text = {};
    private int start;
    private int end;
    private int found;

    private LiteralFinder(String literal) {
        this.literal = literal.getBytes(StandardCharsets.US_ASCII);
    }

    /** Null for any other pattern. */
    static @Nullable Finder of(String pattern) {
        return PLAIN.matcher(pattern).matches() ? new LiteralFinder(pattern.replaceAll("\\\\(.)", "$1")) : null;
    }

    @Override
    public void open(byte[] bytes, int first, int last) {
        text = bytes;
        start = first;
        end = last;
    }

    @Override
    public boolean matches() {
        return Arrays.equals(text, start, end, literal, 0, literal.length);
    }

    @Override
    public boolean find(int from) {
        found = ByteSearch.indexOf(text, from, end, literal, 0, literal.length);
        return found >= 0;
    }

    @Override
    public int start(int group) {
        return found;
    }

    @Override
    public int end(int group) {
        return found + literal.length;
    }
}
