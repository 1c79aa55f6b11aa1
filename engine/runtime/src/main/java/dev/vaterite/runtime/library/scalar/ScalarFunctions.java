package dev.vaterite.runtime.library.scalar;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.scalar.compare.Comparisons;
import dev.vaterite.runtime.library.scalar.math.Arithmetic;
import dev.vaterite.runtime.library.scalar.math.MathFunctions;
import dev.vaterite.runtime.library.scalar.nested.ArrayFunctions;
import dev.vaterite.runtime.library.scalar.nested.Constructors;
import dev.vaterite.runtime.library.scalar.nested.MapFunctions;
import dev.vaterite.runtime.library.scalar.text.EncodingFunctions;
import dev.vaterite.runtime.library.scalar.text.PatternFunctions;
import dev.vaterite.runtime.library.scalar.text.StringFunctions;
import dev.vaterite.runtime.library.scalar.time.ClockFunctions;
import dev.vaterite.runtime.library.scalar.time.DateTextFunctions;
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
                        MathFunctions.section(),
                        StringFunctions.section(),
                        PatternFunctions.section(),
                        EncodingFunctions.section(),
                        DateTimeFunctions.section(),
                        ClockFunctions.section(),
                        DateTextFunctions.section(),
                        Constructors.section(),
                        ArrayFunctions.section(),
                        MapFunctions.section())
                .flatMap(section -> section.functions().stream())
                .toList();
    }
}
