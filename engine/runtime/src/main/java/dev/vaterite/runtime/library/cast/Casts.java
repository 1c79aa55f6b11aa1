package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

/** Every cast. */
public final class Casts {
    private Casts() {}

    public static Kernel kernel(DataType from, DataType to, boolean lenient, QueryContext context) {
        if (from.equals(to)) {
            return (arguments, size) -> arguments[0];
        }
        throw new VateriteException(ErrorCode.TYPE_MISMATCH, "cannot cast " + from + " to " + to);
    }
}
