package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.ScalarText;
import dev.vaterite.variant.VateriteException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A format of {@link String#format}. One with just {@code %s} and {@code %d} prints strings and integers in place. */
final class Format {
    private static final Pattern HUGE_WIDTH = Pattern.compile("%[^a-zA-Z%]*\\d{5}");
    private static final Pattern PLAIN = Pattern.compile("(?:[^%]++|%[sd])*+");

    private final String text;

    /** The UTF-8 of a plain format, and otherwise null. */
    private final byte @Nullable [] plain;

    Format(String text) {
        if (HUGE_WIDTH.matcher(text).find()) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "a width or precision in a format is at most 9999");
        }
        this.text = text;
        this.plain = PLAIN.matcher(text).matches() ? text.getBytes(StandardCharsets.UTF_8) : null;
    }

    /** Appends the arguments that follow the format. */
    void print(Call call, ByteSink out) {
        int start = out.size();
        if (plain != null && printInPlace(plain, call, out)) {
            return;
        }
        out.setSize(start);
        Object[] values = new Object[call.count() - 1];
        Arrays.setAll(values, i -> JavaValues.get(call.vector(i + 1), call.position(i + 1)));
        try {
            out.append(String.format(Locale.ROOT, text, values));
        } catch (IllegalArgumentException e) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, "cannot format " + call.describe() + ": " + e.getMessage(), e);
        }
    }

    private static boolean printInPlace(byte[] format, Call call, ByteSink out) {
        int start = out.size();
        int argument = 0;
        int i = 0;
        while (i < format.length) {
            byte unit = format[i++];
            if (unit != '%') {
                out.append(unit);
                continue;
            }
            byte conversion = format[i++];
            if (++argument == call.count()) {
                return false;
            }
            if (call.type(argument).kind().isInteger()) {
                ScalarText.appendLong(out, call.getLong(argument));
            } else if (conversion == 's' && call.type(argument).is(Kind.VARCHAR)) {
                RowKernels.checkSize((long) out.size() - start + call.length(argument));
                call.copy(argument, out);
            } else {
                return false;
            }
        }
        return true;
    }
}
