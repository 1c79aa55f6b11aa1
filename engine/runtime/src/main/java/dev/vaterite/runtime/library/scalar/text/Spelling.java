package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** The bodies of the functions that work on one character at a time. */
final class Spelling {
    /** The most cells that an edit distance may take to compute. */
    private static final long MOST_CELLS = 100_000_000;

    /** The Soundex digit of each letter. Zero parts equal digits, and a hyphen does not. */
    private static final String SOUNDS = "0123012-02245501262301-202";

    private Spelling() {}

    static void reverse(Call call, ByteSink out) {
        for (int end = call.end(0); end > call.start(0); ) {
            int start = CodePoints.previous(call.data(0), call.start(0), end);
            out.append(call.data(0), start, end - start);
            end = start;
        }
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

    static String translate(Call call) {
        Map<Integer, Integer> from = call.compiled(1, Spelling::firstPlaces);
        int[] to = call.compiled(2, text -> text.codePoints().toArray());
        StringBuilder result = new StringBuilder();
        for (int character : call.string(0).codePoints().toArray()) {
            int index = from.getOrDefault(character, -1);
            if (index < to.length) {
                result.appendCodePoint(index < 0 ? character : to[index]);
            }
        }
        return result.toString();
    }

    private static Map<Integer, Integer> firstPlaces(String characters) {
        int[] codePoints = characters.codePoints().toArray();
        Map<Integer, Integer> places = new HashMap<>();
        for (int i = 0; i < codePoints.length; i++) {
            places.putIfAbsent(codePoints[i], i);
        }
        return places;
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
