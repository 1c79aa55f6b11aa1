package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The bodies of the functions that work on one character at a time. */
final class Spelling {
    /** The most cells that an edit distance may take to compute. */
    private static final long MOST_CELLS = 100_000_000;

    /** The Soundex digit of each letter. Zero parts equal digits, and a hyphen does not. */
    private static final String SOUNDS = "0123012-02245501262301-202";

    private static final int ASCII = 128;
    private static final int NOWHERE = Integer.MAX_VALUE;

    private Spelling() {}

    static void reverse(Call call, ByteSink out) {
        byte[] data = call.data(0);
        int first = call.start(0);
        byte[] target = out.reserve(call.length(0));
        int written = out.size();
        for (int end = call.end(0); end > first; ) {
            int start = CodePoints.previous(data, first, end);
            target[written++] = data[start];
            for (int i = start + 1; i < end; i++) {
                target[written++] = data[i];
            }
            end = start;
        }
        out.setSize(written);
    }

    static String capitalize(String text) {
        StringBuilder result = new StringBuilder();
        boolean inWord = false;
        for (int character : text.codePoints().toArray()) {
            result.appendCodePoint(inWord ? Character.toLowerCase(character) : Character.toTitleCase(character));
            inWord = Character.isLetterOrDigit(character);
        }
        return result.toString();
    }

    static void translate(Call call, ByteSink out) {
        long[] from = call.compiled(1, Spelling::places);
        int[] to = call.compiled(2, text -> text.codePoints().toArray());
        byte[] data = call.data(0);
        for (int position = call.start(0), end = call.end(0), next; position < end; position = next) {
            next = CodePoints.next(data, position, end);
            int character = CodePoints.decode(data, position, next);
            int entry =
                    character < ASCII ? character : ~Arrays.binarySearch(from, ((long) character << Integer.SIZE) - 1);
            int index = entry < from.length && from[entry] >>> Integer.SIZE == character ? (int) from[entry] : NOWHERE;
            if (index == NOWHERE || index < to.length) {
                CodePoints.append(index == NOWHERE ? character : to[index], out);
            }
        }
    }

    /** Code points above their places in a text, in order. Each one of ASCII comes once, and so is at its own index. */
    private static long[] places(String characters) {
        int[] codePoints = characters.codePoints().toArray();
        return LongStream.concat(
                        IntStream.range(0, ASCII).mapToLong(character -> {
                            int index = characters.indexOf(character);
                            return (long) character << Integer.SIZE
                                    | (index < 0 ? NOWHERE : characters.codePointCount(0, index));
                        }),
                        IntStream.range(0, codePoints.length)
                                .filter(i -> codePoints[i] >= ASCII)
                                .mapToLong(i -> (long) codePoints[i] << Integer.SIZE | i))
                .sorted()
                .toArray();
    }

    static String character(long codePoint) {
        if (codePoint < 0
                || codePoint > Character.MAX_CODE_POINT
                || Character.getType((int) codePoint) == Character.SURROGATE) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, codePoint + " is not the code point of a character");
        }
        return Character.toString((int) codePoint);
    }

    static long editDistance(Call call) {
        int[] left = call.string(0).codePoints().toArray();
        int[] right = call.string(1).codePoints().toArray();
        if ((long) left.length * right.length > MOST_CELLS) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "levenshtein takes strings whose lengths multiply to at most " + MOST_CELLS);
        }
        call.context().checkCancelled();
        int[] costs = IntStream.rangeClosed(0, right.length).toArray();
        for (int character : left) {
            int diagonal = costs[0]++;
            for (int j = 1; j < costs.length; j++) {
                int replaced = diagonal + (character == right[j - 1] ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[right.length];
    }

    static long likeness(Call call) {
        String left = soundex(call.string(0));
        String right = soundex(call.string(1));
        return IntStream.range(0, Math.min(left.length(), right.length()))
                .filter(i -> left.charAt(i) == right.charAt(i))
                .count();
    }

    static String soundex(String text) {
        StringBuilder code = new StringBuilder();
        char previous = '0';
        for (int letter : text.toUpperCase(Locale.ROOT)
                .chars()
                .filter(character -> character >= 'A' && character <= 'Z')
                .toArray()) {
            char sound = SOUNDS.charAt(letter - 'A');
            if (code.isEmpty() || sound > '0' && sound != previous) {
                code.append(code.isEmpty() ? (char) letter : sound);
            }
            previous = sound == '-' ? previous : sound;
        }
        return code.isEmpty() ? "" : code.append("000").substring(0, 4);
    }
}
