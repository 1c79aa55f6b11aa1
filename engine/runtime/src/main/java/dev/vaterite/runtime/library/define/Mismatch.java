package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.stream.Collectors;

/** The error for arguments that a function does not take. */
public final class Mismatch {
    private Mismatch() {}

    /** Names the types that were given, and what {@code takes} says that the function takes. */
    public static VateriteException of(String name, Arguments arguments, String takes) {
        String given = arguments.types().stream().map(DataType::toString).collect(Collectors.joining(", ", "(", ")"));
        return new VateriteException(
                ErrorCode.TYPE_MISMATCH, "cannot apply " + name + " to " + given + "; it takes " + takes);
    }

    /** Throws unless the number of arguments is within a range. */
    public static void checkCount(String name, Arguments arguments, int least, int most) {
        if (arguments.count() < least || arguments.count() > most) {
            String range = least == most ? "" : most == Integer.MAX_VALUE ? " or more" : " to " + most;
            throw of(name, arguments, least + range + (most == 1 ? " argument" : " arguments"));
        }
    }
}
