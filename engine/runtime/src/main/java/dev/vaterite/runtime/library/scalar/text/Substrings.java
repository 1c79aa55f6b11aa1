package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.variant.ArrayLengths;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;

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

    /** The {@code count} characters of the first argument that follow those {@code skipped}. */
    private static long characters(Call call, long skipped, long count) {
        int start = skip(call, call.start(0), skipped);
        return Slice.of(start, count >= call.length(0) ? call.end(0) : skip(call, start, count));
    }

    static void append(Call call, long skipped, long count, ByteSink out) {
        Slice.append(call.data(0), characters(call, skipped, count), out);
    }

    /** Positions before the first count toward the length, as the standard has it; a negative one counts from the end. */
    static long substring(Call call) {
        long start = call.getInt(1);
        long count = call.count() > 2 ? call.getInt(2) : 1L << 40;
        if (count < 0) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a substring cannot have length " + count);
        }
        long skipped = start < 0 ? length(call, 0) + start : start - 1;
        return characters(call, skipped, count + Math.min(skipped, 0));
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

    static long left(Call call) {
        long count = call.getInt(1);
        return characters(call, 0, count < 0 ? length(call, 0) + count : count);
    }

    static long right(Call call) {
        long count = call.getInt(1);
        return characters(call, count < 0 ? -count : length(call, 0) - count, Long.MAX_VALUE);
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

    static long trim(Call call, boolean leading, boolean trailing) {
        byte[] data = call.data(0);
        int start = call.start(0);
        int end = call.end(0);
        while (leading && start < end && isTrimmed(call, start, CodePoints.next(data, start, end))) {
            start = CodePoints.next(data, start, end);
        }
        while (trailing && start < end && isTrimmed(call, CodePoints.previous(data, start, end), end)) {
            end = CodePoints.previous(data, start, end);
        }
        return Slice.of(start, end);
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
            starts = count + 1 < starts.length ? starts : ArrayLengths.doubled(starts);
            starts[count] = position + call.length(1);
        }
        starts[count++] = call.end(0) + call.length(1);
        return count == starts.length ? starts : Arrays.copyOf(starts, count);
    }

    private static int nextMatch(Call call, int from) {
        return call.length(1) == 0 ? -1 : ByteSearch.indexOf(call.data(0), from, call.end(0), call, 1);
    }

    /** Pieces {@code from} up to {@code to}, with the delimiters between them. */
    private static long pieces(Call call, int[] starts, long from, long to) {
        int first = (int) Math.max(from, 0);
        int last = (int) Math.min(to, starts.length - 1);
        return first < last ? Slice.of(starts[first], starts[last] - call.length(1)) : Slice.EMPTY;
    }

    static long splitPart(Call call) {
        long number = call.getInt(2);
        if (number == 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "parts are counted from 1, or from -1 for the last");
        }
        int[] starts = pieceStarts(call);
        long index = number < 0 ? starts.length - 1 + number : number - 1;
        return pieces(call, starts, index, index + 1);
    }

    static long substringIndex(Call call) {
        long count = call.length(1) == 0 ? 0 : call.getInt(2);
        int[] starts = pieceStarts(call);
        return pieces(call, starts, count < 0 ? starts.length - 1 + count : 0, count < 0 ? starts.length : count);
    }

    static void replace(Call call, ByteSink out) {
        int[] starts = pieceStarts(call);
        RowKernels.checkSize(call.count() > 2 ? (starts.length - 2L) * call.length(2) : 0);
        for (int i = 0; i < starts.length - 1; i++) {
            if (i > 0 && call.count() > 2) {
                call.copy(2, out);
            }
            Slice.append(call.data(0), pieces(call, starts, i, i + 1L), out);
        }
    }

    /** An empty delimiter gives each character. */
    static void split(Call call, SliceLists pieces) {
        int start = call.start(0);
        if (call.length(1) == 0) {
            while (start < call.end(0)) {
                int next = CodePoints.next(call.data(0), start, call.end(0));
                pieces.add(start, next);
                start = next;
            }
            return;
        }
        for (int match = nextMatch(call, start); match >= 0; match = nextMatch(call, start)) {
            pieces.add(start, match);
            start = match + call.length(1);
        }
        pieces.add(start, call.end(0));
    }
}
