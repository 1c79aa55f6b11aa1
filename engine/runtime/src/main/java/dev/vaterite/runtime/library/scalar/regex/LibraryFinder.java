package dev.vaterite.runtime.library.scalar.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.scalar.text.CodePoints;
import dev.vaterite.variant.Heap;

/** RE2/J's own search, which takes any pattern and any length of text. It misplaces word boundaries in UTF-8, so it gets chars. */
final class LibraryFinder implements Finder {
    private static final long WORKING_COPIES = 6;

    private final Matcher matcher;
    private final QueryContext context;
    private byte[] bytes = {};
    private int end;
    private String text = "";

    /** With {@link #bytePosition}, the start of the last match in both units. */
    private int charsPassed;

    private int bytePosition;

    LibraryFinder(Pattern pattern, QueryContext context) {
        this.matcher = pattern.matcher("");
        this.context = context;
    }

    @Override
    public void open(byte[] utf8, int start, int last) {
        bytes = utf8;
        end = last;
        charsPassed = 0;
        bytePosition = start;
        Heap.requireBriefly(WORKING_COPIES * (end - start));
        StringBuilder decoded = new StringBuilder(end - start);
        for (int position = start; position < end; position = Alphabet.after(bytes, position, end)) {
            decoded.appendCodePoint(CodePoints.decode(bytes, position, Alphabet.after(bytes, position, end)));
        }
        text = decoded.toString();
        matcher.reset(WatchedText.of(text, context));
    }

    /** Whether all of the text matches. */
    boolean matches() {
        return matcher.matches();
    }

    @Override
    public boolean find(int from) {
        // One search may read all the text.
        context.checkCancelled();
        for (; bytePosition < from; bytePosition = Alphabet.after(bytes, bytePosition, end)) {
            charsPassed = text.offsetByCodePoints(charsPassed, 1);
        }
        if (!matcher.find(charsPassed)) {
            return false;
        }
        bytePosition = toBytes(matcher.start());
        charsPassed = matcher.start();
        return true;
    }

    @Override
    public int start(int group) {
        return toBytes(matcher.start(group));
    }

    @Override
    public int end(int group) {
        return toBytes(matcher.end(group));
    }

    private int toBytes(int index) {
        int position = bytePosition;
        for (int passed = charsPassed; passed < index; passed = text.offsetByCodePoints(passed, 1)) {
            position = Alphabet.after(bytes, position, end);
        }
        return index < 0 ? -1 : position;
    }
}
