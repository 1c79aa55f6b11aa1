package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern, as the pieces between its percent signs. Each is matched as early as it can be, never backtracking. */
final class LikePattern {
    /** Stands for an underscore, since UTF-8 never has this byte. */
    private static final byte ANY = (byte) 0xFF;

    private final byte[][] pieces;

    /** For each piece, how many bytes come before its first underscore. */
    private final int[] literalLengths;

    private final @Nullable ByteSink lowered;

    /** The {@code escape} is a code point, or -1. */
    LikePattern(String pattern, int escape, boolean ignoreCase) {
        List<byte[]> found = new ArrayList<>();
        ByteSink piece = new ByteSink();
        int[] characters = pattern.codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            boolean escaped = characters[i] == escape;
            if (escaped && ++i == characters.length) {
                throw new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "the pattern '" + Excerpt.of(pattern) + "' ends with its escape character");
            }
            if (!escaped && characters[i] == '%') {
                found.add(piece.toByteArray());
                piece.clear();
            } else if (!escaped && characters[i] == '_') {
                piece.append(ANY);
            } else {
                piece.append(Character.toString(ignoreCase ? Character.toLowerCase(characters[i]) : characters[i]));
            }
        }
        found.add(piece.toByteArray());
        pieces = found.toArray(new byte[0][]);
        literalLengths = found.stream()
                .mapToInt(bytes -> (int) IntStream.range(0, bytes.length)
                        .takeWhile(i -> bytes[i] != ANY)
                        .count())
                .toArray();
        lowered = ignoreCase ? new ByteSink() : null;
    }

    /** The code point of an ESCAPE clause, or -1 if it is empty. */
    static int escape(String text) {
        if (text.codePointCount(0, text.length()) > 1) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "an escape is one character, not '" + Excerpt.of(text) + "'");
        }
        return text.isEmpty() ? -1 : text.codePointAt(0);
    }

    boolean matches(byte[] bytes, int start, int end) {
        if (lowered == null) {
            return matchesExactly(bytes, start, end);
        }
        lowered.clear();
        CodePoints.changeCase(bytes, start, end, false, lowered);
        return matchesExactly(lowered.bytes(), 0, lowered.size());
    }

    private boolean matchesExactly(byte[] bytes, int start, int end) {
        int last = pieces.length - 1;
        int position = matchFrom(pieces[0], bytes, start, end);
        if (last == 0 || position < 0) {
            return position == end;
        }
        int limit = matchUpTo(pieces[last], bytes, position, end);
        for (int i = 1; i < last && position >= 0 && limit >= 0; i++) {
            position = find(i, bytes, position, limit);
        }
        return position >= 0 && limit >= 0;
    }

    /** The end of a piece's first match, or -1. */
    private int find(int index, byte[] bytes, int from, int to) {
        byte[] piece = pieces[index];
        int literal = literalLengths[index];
        int position = ByteSearch.indexOf(bytes, from, to, piece, 0, literal);
        if (literal == piece.length) {
            return position < 0 ? -1 : position + literal;
        }
        long wasted = 0;
        while (position >= 0 && position < to) {
            int after = matchFrom(piece, bytes, position, to);
            if (after >= 0) {
                return after;
            }
            wasted = ByteSearch.checkWasted(wasted + ~after);
            position = ByteSearch.indexOf(bytes, CodePoints.next(bytes, position, to), to, piece, 0, literal);
        }
        return -1;
    }

    /** The end of a match that starts at {@code from}, or the complement of the number of bytes that did match. */
    private static int matchFrom(byte[] piece, byte[] bytes, int from, int to) {
        int position = from;
        for (byte unit : piece) {
            if (position == to || unit != ANY && unit != bytes[position]) {
                return ~(position - from);
            }
            position = unit == ANY ? CodePoints.next(bytes, position, to) : position + 1;
        }
        return position;
    }

    /** The start of a match that ends at {@code to}, or -1. */
    private static int matchUpTo(byte[] piece, byte[] bytes, int from, int to) {
        int position = to;
        for (int i = piece.length - 1; i >= 0; i--) {
            if (position == from || piece[i] != ANY && piece[i] != bytes[position - 1]) {
                return -1;
            }
            position = piece[i] == ANY ? CodePoints.previous(bytes, from, position) : position - 1;
        }
        return position;
    }
}
