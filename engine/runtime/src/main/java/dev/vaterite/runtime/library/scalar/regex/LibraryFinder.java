package dev.vaterite.runtime.library.scalar.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.scalar.text.CodePoints;
import dev.vaterite.variant.Heap;
import java.nio.charset.StandardCharsets;

/** RE2/J's search. It misplaces word boundaries in UTF-8, so it gets a String. */
final class LibraryFinder implements Finder {
    private static final long WORKING_COPIES = 6;

    private final Matcher matcher;
    private final QueryContext context;
    private byte[] bytes = {};
    private int end;
    private String text = "";
    private boolean isAscii;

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
        text = new String(bytes, start, end - start, StandardCharsets.UTF_8);
        isAscii = text.length() == end - start;
        matcher.reset(WatchedText.of(text, context));
    }

    @Override
    public boolean matches() {
        return matcher.matches();
    }

    @Override
    public boolean find(int from) {
        // One search may read all the text.
        context.checkCancelled();
        charsPassed += isAscii
                ? from - bytePosition
                : new String(bytes, bytePosition, from - bytePosition, StandardCharsets.UTF_8).length();
        bytePosition = from;
        if (charsPassed > text.length() || !matcher.find(charsPassed)) {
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
        // A group that is repeated no times is reported at 0.
        if (index < charsPassed) {
            return -1;
        }
        return isAscii
                ? bytePosition + index - charsPassed
                : CodePoints.skip(bytes, bytePosition, end, text.codePointCount(charsPassed, index));
    }
}
