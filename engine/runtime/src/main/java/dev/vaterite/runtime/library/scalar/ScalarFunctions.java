package dev.vaterite.runtime.library.scalar;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.scalar.compare.Comparisons;
import dev.vaterite.runtime.library.scalar.math.Arithmetic;
import dev.vaterite.runtime.library.scalar.nested.Constructors;
import dev.vaterite.runtime.library.scalar.text.PatternFunctions;
import dev.vaterite.runtime.library.scalar.text.StringFunctions;
import dev.vaterite.runtime.library.scalar.time.DateTimeFunctions;
import java.util.List;
import java.util.stream.Stream;

/** Lists the operators and ordinary scalar functions. */
public final class ScalarFunctions {
    private ScalarFunctions() {}

    public static List<ScalarFunction> all() {
        return Stream.of(
                        Comparisons.section(),
                        Arithmetic.section(),
                        StringFunctions.section(),
                        PatternFunctions.section(),
                        DateTimeFunctions.section(),
                        Constructors.section())
                .flatMap(section -> section.functions().stream())
                .toList();
    }
}
