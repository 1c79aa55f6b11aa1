package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The bodies of the functions that cut strings and binaries, or search them. */
final class Substrings {
    private Substrings() {}

    private static boolean isBinary(Call call, int index) {
        return call.type(index).is(Kind.VARBINARY);
    }

    static int length(Call call, int index) {
        return isBinary(call, index)
                ? call.length(index)
                : CodePoints.count(call.data(index), call.start(index), call.end(index));
    }

    /** The position in the first argument that is {@code count} characters after {@code from}, within its bounds. */
    private static int skip(Call call, int from, long count) {
        return isBinary(call, 0)
                ? from + (int) Math.max(0, Math.min(count, call.end(0) - from))
                : CodePoints.skip(call.data(0), from, call.end(0), count);
    }

    /** Appends {@code count} characters of the first argument, after passing {@code skipped}. */
    static void append(Call call, long skipped, long count, ByteSink out) {
        int start = skip(call, call.start(0), skipped);
        int end = count >= call.length(0) ? call.end(0) : skip(call, start, count);
        out.append(call.data(0), start, end - start);
    }

    /** Positions before the first count toward the length, as the standard has it; a negative one counts from the end. */
    static void substring(Call call, ByteSink out) {
        long start = call.getInt(1);
        long count = call.count() > 2 ? call.getInt(2) : 1L << 40;
        if (count < 0) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a substring cannot have length " + count);
        }
        long skipped = start < 0 ? length(call, 0) + start : start - 1;
        append(call, skipped, count + Math.min(skipped, 0), out);
    }

    static void overlay(Call call, ByteSink out) {
        long skipped = call.getInt(2) - 1L;
        if (skipped < 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "an overlay starts at 1 or later, not at " + call.getLong(2));
        }
        append(call, 0, skipped, out);
        call.copy(1, out);
        append(call, skipped + (call.count() > 3 ? call.getInt(3) : length(call, 1)), Long.MAX_VALUE, out);
    }

    static void left(Call call, ByteSink out) {
        long count = call.getInt(1);
        append(call, 0, count < 0 ? length(call, 0) + count : count, out);
    }

    static void right(Call call, ByteSink out) {
        long count = call.getInt(1);
        append(call, count < 0 ? -count : length(call, 0) - count, Long.MAX_VALUE, out);
    }

    /** The position of one argument in another, from 1, looking from position {@code first}; or 0. */
    static long position(Call call, int needle, int text, long first) {
        byte[] data = call.data(text);
        int start = call.start(text);
        if (first < 1 || first > 1 && first > length(call, text) + 1L) {
            return 0;
        }
        int from = isBinary(call, text)
                ? start + (int) first - 1
                : CodePoints.skip(data, start, call.end(text), first - 1);
        int found = ByteSearch.indexOf(data, from, call.end(text), call, needle);
        return found < 0 ? 0 : 1L + (isBinary(call, text) ? found - start : CodePoints.count(data, start, found));
    }

    static void trim(Call call, boolean leading, boolean trailing, ByteSink out) {
        byte[] data = call.data(0);
        int start = call.start(0);
        int end = call.end(0);
        while (leading && start < end && isTrimmed(call, start, CodePoints.next(data, start, end))) {
            start = CodePoints.next(data, start, end);
        }
        while (trailing && start < end && isTrimmed(call, CodePoints.previous(data, start, end), end)) {
            end = CodePoints.previous(data, start, end);
        }
        out.append(data, start, end - start);
    }

    private static boolean isTrimmed(Call call, int from, int to) {
        if (call.count() > 1) {
            ByteSearch.checkWasted((long) Math.min(from - call.start(0), call.end(0) - to) * call.length(1));
        }
        return call.count() == 1
                ? call.data(0)[from] == ' '
                : ByteSearch.indexOf(call.data(1), call.start(1), call.end(1), call.data(0), from, to - from) >= 0;
    }

    /** Where the pieces between the second argument's matches start, and then where one more would. */
    static int[] pieceStarts(Call call) {
        int[] starts = {call.start(0), 0, 0, 0};
        int count = 1;
        for (int position = nextMatch(call, starts[0]); position >= 0; position = nextMatch(call, starts[count++])) {
            starts = count + 1 < starts.length ? starts : Arrays.copyOf(starts, 2 * starts.length);
            starts[count] = position + call.length(1);
        }
        starts[count++] = call.end(0) + call.length(1);
        return count == starts.length ? starts : Arrays.copyOf(starts, count);
    }

    private static int nextMatch(Call call, int from) {
        return call.length(1) == 0 ? -1 : ByteSearch.indexOf(call.data(0), from, call.end(0), call, 1);
    }

    /** Appends pieces {@code from} up to {@code to}, with the delimiters between them. */
    private static void appendPieces(Call call, int[] starts, long from, long to, ByteSink out) {
        int first = (int) Math.max(from, 0);
        int last = (int) Math.min(to, starts.length - 1);
        if (first < last) {
            out.append(call.data(0), starts[first], starts[last] - call.length(1) - starts[first]);
        }
    }

    static void splitPart(Call call, ByteSink out) {
        long number = call.getInt(2);
        if (number == 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "parts are counted from 1, or from -1 for the last");
        }
        int[] starts = pieceStarts(call);
        long index = number < 0 ? starts.length - 1 + number : number - 1;
        appendPieces(call, starts, index, index + 1, out);
    }

    static void substringIndex(Call call, ByteSink out) {
        long count = call.length(1) == 0 ? 0 : call.getInt(2);
        int[] starts = pieceStarts(call);
        appendPieces(call, starts, count < 0 ? starts.length - 1 + count : 0, count < 0 ? starts.length : count, out);
    }

    static void replace(Call call, ByteSink out) {
        int[] starts = pieceStarts(call);
        RowKernels.checkSize(call.count() > 2 ? (starts.length - 2L) * call.length(2) : 0);
        for (int i = 0; i < starts.length - 1; i++) {
            if (i > 0 && call.count() > 2) {
                call.copy(2, out);
            }
            appendPieces(call, starts, i, i + 1L, out);
        }
    }

    static List<String> split(Call call) {
        if (call.length(1) == 0) {
            return call.string(0).codePoints().mapToObj(Character::toString).toList();
        }
        int[] starts = pieceStarts(call);
        return IntStream.range(0, starts.length - 1)
                .mapToObj(i -> new String(
                        call.data(0), starts[i], starts[i + 1] - call.length(1) - starts[i], StandardCharsets.UTF_8))
                .toList();
    }
}
