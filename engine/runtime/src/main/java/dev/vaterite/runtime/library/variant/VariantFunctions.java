package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.function.ScalarFunction;
import java.util.List;

/** Lists the scalar functions on variants. */
public final class VariantFunctions {
    private VariantFunctions() {}

    public static List<ScalarFunction> all() {
        return List.of();
    }
}
