package dev.vaterite.runtime.library.scalar.math;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares the arithmetic operators. */
public final class Arithmetic {
    private Arithmetic() {}

    public static Section section() {
        Section section = new Section("Arithmetic");
        binary(
                section.operator(
                        "+",
                        "a + b",
                        "Adds numbers, or an interval to a date or time, or days to a date.",
                        "DATE '2024-02-28' + 2",
                        "2024-03-01"),
                Operation.ADD);
        binary(
                section.operator(
                        "-",
                        "a - b",
                        "Subtracts. Two dates give days, and two timestamps an interval.",
                        "parse_json('0.3') - 0.1",
                        "0.2"),
                Operation.SUBTRACT);
        binary(
                section.operator("*", "a * b", "Multiplies numbers, or an interval by a number.", "1.5 * 1.5", "2.25"),
                Operation.MULTIPLY);
        binary(
                section.operator(
                        "/", "a / b", "Divides. Two integers give an integer; a variant gives DOUBLE.", "7 / 2", "3"),
                Operation.DIVIDE);
        binary(
                section.function(
                                "mod(a, b)",
                                "The remainder, which has the sign of a. Also written `a % b`.",
                                "mod(-7, 3)",
                                "-1")
                        .aliases("%"),
                Operation.REMAINDER);
        section.operator("negate", "-x", "The number or interval with the opposite sign.", "-(1 + 2)", "-3")
                .aliases("negative")
                .binds("a number or an interval", arguments -> Signs.bind(arguments, true));
        return section;
    }

    private static void binary(Declaration declaration, Operation operation) {
        declaration.binds(
                "numbers, or dates, times and intervals; cast a variant that holds a date, as in v:day::date",
                arguments -> bind(operation, arguments));
    }

    static ScalarFunction.@Nullable Bound bind(Operation operation, Arguments arguments) {
        if (arguments.count() != 2) {
            return null;
        }
        if (!arguments.types().stream().allMatch(type -> Parameter.NUMBER.accept(type) != null)) {
            return DateTimeArithmetic.bind(operation, arguments);
        }
        DataType common = TypeRules.common(arguments.types());
        if (common.is(Kind.VARIANT)) {
            return VariantArithmetic.bind(operation);
        }
        if (common.is(Kind.DECIMAL)) {
            List<DataType> types = arguments.types().stream()
                    .map(type -> type.is(Kind.NULL) ? common : type)
                    .toList();
            return DecimalArithmetic.bind(operation, types.get(0), types.get(1));
        }
        DataType type = common.is(Kind.NULL) ? DataType.BIGINT : common;
        return new ScalarFunction.Bound(
                List.of(type, type),
                type,
                context -> type.kind().isInteger()
                        ? new LongArithmetic(operation, type, context)
                        : (operands, size) -> DoubleArithmetic.apply(operation, operands, size));
    }
}
