package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

/** The rule that a sub-query used as a value has at most one row. */
public final class OnlyRow {
    /** For plans alone, so SQL has no name for it. */
    public static final ScalarFunction CHECK = declare();

    private OnlyRow() {}

    private static ScalarFunction declare() {
        Section section = new Section("Sub-queries");
        section.function("at_most_one(rows)", "True for a count of 0 or 1. More is an error.", "at_most_one(1)", "true")
                .takes(Parameter.INTEGER)
                .givesBoolean(call -> {
                    if (call.getLong(0) > 1) {
                        throw broken();
                    }
                    return true;
                });
        return section.functions().get(0);
    }

    static VateriteException broken() {
        return new VateriteException(ErrorCode.TOO_MANY_ROWS, "a sub-query used as a value gave more than one row");
    }
}
