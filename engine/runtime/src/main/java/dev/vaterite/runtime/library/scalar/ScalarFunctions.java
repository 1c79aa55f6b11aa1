package dev.vaterite.runtime.library.scalar;

import dev.vaterite.runtime.function.ScalarFunction;
import java.util.List;

/** Lists the operators and ordinary scalar functions. */
public final class ScalarFunctions {
    private ScalarFunctions() {}

    public static List<ScalarFunction> all() {
        return List.of();
    }
}
