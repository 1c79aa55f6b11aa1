package dev.vaterite.runtime.library.scalar.math;

import static dev.vaterite.runtime.library.define.Parameter.DAY;
import static dev.vaterite.runtime.library.define.Parameter.INTEGER;
import static dev.vaterite.runtime.library.define.Parameter.NUMBER;
import static dev.vaterite.runtime.library.define.Parameter.TEXT;

import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Declaration;
import dev.vaterite.runtime.library.define.Section;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.time.Unit;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import java.math.RoundingMode;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Declares the mathematical functions. */
public final class MathFunctions {
    private static final String ROUNDED = "a number[, an integer]";

    private interface RealFunction extends Serializable {
        double apply(double value);
    }

    private MathFunctions() {}

    public static Section section() {
        Section section = new Section("Mathematics");
        declareRounding(section);
        declarePowers(section);
        declareAngles(section);
        declareDivision(section);
        declareBits(section);
        return section;
    }

    private static void declareRounding(Section section) {
        section.function("abs(x)", "The number or interval without its sign.", "abs(-1.5)", "1.5")
                .binds("a number or an interval", arguments -> Signs.bind(arguments, false));
        section.function("sign(x)", "-1, 0 or 1.", "sign(-1.5)", "-1")
                .aliases("signum")
                .takes(NUMBER)
                .givesLong(DataType.INTEGER, call -> (long) Math.signum(call.getDouble(0)));
        section.function(
                        "round(x[, places])",
                        "Rounds half away from zero. Negative places round whole digits.",
                        "round(2.675e0, 2)",
                        "2.68")
                .binds(ROUNDED, arguments -> Rounding.bind(arguments, RoundingMode.HALF_UP));
        section.function("bround(x[, places])", "Rounds half to even.", "bround(2.5)", "2")
                .aliases("round_even")
                .binds(ROUNDED, arguments -> Rounding.bind(arguments, RoundingMode.HALF_EVEN));
        section.function("floor(x[, places])", "Rounds down.", "floor(-1.5)", "-2")
                .binds(ROUNDED, arguments -> Rounding.bind(arguments, RoundingMode.FLOOR));
        section.function("ceil(x[, places])", "Rounds up.", "ceil(1.2)", "2")
                .aliases("ceiling")
                .binds(ROUNDED, arguments -> Rounding.bind(arguments, RoundingMode.CEILING));
        section.function(
                        "trunc(x[, places])",
                        "Rounds toward zero. `trunc(date, unit)` is the first day of the unit.",
                        "trunc(-1.59, 1)",
                        "-1.5")
                .aliases("truncate")
                .binds(ROUNDED, arguments -> Rounding.bind(arguments, RoundingMode.DOWN))
                .takes(DAY, TEXT)
                .givesLong(
                        DataType.DATE,
                        call -> call.compiled(1, Unit::parse).truncate(DataType.DATE, call.getLong(0), call.zone()));
        section.function(
                        "width_bucket(x, low, high, count)",
                        "Which of count equal buckets x is in, from 1; 0 or count + 1 outside them.",
                        "width_bucket(5.3, 0, 10, 5)",
                        "3")
                .takes(NUMBER, NUMBER, NUMBER, INTEGER)
                .givesLong(DataType.BIGINT, MathFunctions::bucket);
        section.function("isnan(x)", "Whether x is NaN.", "isnan(CAST('NaN' AS DOUBLE))", "true")
                .takes(NUMBER)
                .givesBoolean(call -> Double.isNaN(call.getDouble(0)));
        section.function("isinf(x)", "Whether x is infinite.", "isinf(1)", "false")
                .takes(NUMBER)
                .givesBoolean(call -> Double.isInfinite(call.getDouble(0)));
        section.function("isfinite(x)", "Whether x is neither infinite nor NaN.", "isfinite(1)", "true")
                .takes(NUMBER)
                .givesBoolean(call -> Double.isFinite(call.getDouble(0)));
        section.function("random()", "A number from 0 up to 1, new for each row.", "random() < 1", "true")
                .aliases("rand")
                .volatility(ScalarFunction.Volatility.VOLATILE)
                .takes()
                .givesDouble(call -> ThreadLocalRandom.current().nextDouble());
    }

    private static long bucket(Call call) {
        double width = call.getDouble(2) - call.getDouble(1);
        long count = call.getLong(3);
        if (count < 1 || width == 0 || !Double.isFinite(width) || Double.isNaN(call.getDouble(0))) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "width_bucket needs a number, two different finite bounds and a positive count");
        }
        double buckets = (call.getDouble(0) - call.getDouble(1)) * (double) count / width;
        return buckets < 0 ? 0 : Math.addExact(Math.min((long) buckets, count), 1);
    }

    private static void declarePowers(Section section) {
        real(section, "sqrt", "The square root.", "16", "4", Math::sqrt);
        real(section, "cbrt", "The cube root.", "27", "3", Math::cbrt);
        real(section, "exp", "e to the power x.", "0", "1", Math::exp);
        real(section, "expm1", "`exp(x) - 1`, accurate near 0.", "0", "0", Math::expm1);
        real(section, "ln", "The natural logarithm.", "1", "0", value -> Math.log(positive(value)));
        real(section, "log10", "The logarithm to base 10.", "1000", "3", value -> Math.log10(positive(value)));
        real(section, "log2", "The logarithm to base 2.", "8", "3", value -> logarithm(2, value));
        real(
                section,
                "log1p",
                "`ln(1 + x)`, accurate near 0.",
                "0",
                "0",
                value -> value > -1 ? Math.log1p(value) : Double.NaN);
        section.function(
                        "log([base, ]x)",
                        "The logarithm, which without a base is the natural one.",
                        "log(10, 1000)",
                        "3")
                .takes(NUMBER)
                .optionally(NUMBER)
                .givesDouble(call -> defined(
                        "log",
                        call,
                        call.count() == 1
                                ? Math.log(positive(call.getDouble(0)))
                                : logarithm(call.getDouble(0), call.getDouble(1))));
        section.function("power(x, y)", "x to the power y.", "power(2, 10)", "1024")
                .aliases("pow")
                .takes(NUMBER, NUMBER)
                .givesDouble(call -> defined("power", call, Math.pow(call.getDouble(0), call.getDouble(1))));
        section.function("hypot(x, y)", "`sqrt(x * x + y * y)`.", "hypot(3, 4)", "5")
                .takes(NUMBER, NUMBER)
                .givesDouble(call -> Math.hypot(call.getDouble(0), call.getDouble(1)));
        section.function("e()", "The base of natural logarithms.", "e()", "2.718281828459045")
                .takes()
                .givesDouble(call -> Math.E);
    }

    private static double positive(double value) {
        return value > 0 ? value : Double.NaN;
    }

    /** Exact for a whole power of the base, which a quotient of two logarithms often is not. */
    private static double logarithm(double base, double value) {
        double quotient = base == 1 ? Double.NaN : Math.log(positive(value)) / Math.log(positive(base));
        double whole = Math.rint(quotient);
        return Math.abs(quotient - whole) < 1e-6 && Math.pow(base, whole) == value ? whole : quotient;
    }

    private static void declareAngles(Section section) {
        section.function("pi()", "Half a turn, in radians.", "pi()", "3.141592653589793")
                .takes()
                .givesDouble(call -> Math.PI);
        real(section, "degrees", "Radians as degrees.", "pi()", "180", Math::toDegrees);
        real(section, "radians", "Degrees as radians.", "180", "3.141592653589793", Math::toRadians);
        real(section, "sin", "The sine of an angle in radians.", "0", "0", Math::sin);
        real(section, "cos", "The cosine.", "0", "1", Math::cos);
        real(section, "tan", "The tangent.", "0", "0", Math::tan);
        real(section, "cot", "The cotangent.", "1e-10", "10000000000", value -> 1 / Math.tan(value));
        real(section, "asin", "The inverse sine.", "0", "0", Math::asin);
        real(section, "acos", "The inverse cosine.", "1", "0", Math::acos);
        real(section, "atan", "The inverse tangent.", "0", "0", Math::atan);
        real(section, "sinh", "The hyperbolic sine.", "0", "0", Math::sinh);
        real(section, "cosh", "The hyperbolic cosine.", "0", "1", Math::cosh);
        real(section, "tanh", "The hyperbolic tangent.", "0", "0", Math::tanh);
        section.function("atan2(y, x)", "The angle of the point (x, y).", "atan2(0, -1)", "3.141592653589793")
                .takes(NUMBER, NUMBER)
                .givesDouble(call -> Math.atan2(call.getDouble(0), call.getDouble(1)));
    }

    private static void real(
            Section section, String name, String description, String argument, String result, RealFunction function) {
        section.function(name + "(x)", description, name + "(" + argument + ")", result)
                .takes(NUMBER)
                .through((eachRow, context) -> (arguments, size) -> {
                    Vector results = applyToAll(function, arguments[0].asDoubles());
                    return results == null ? eachRow.apply(arguments, size) : results;
                })
                .givesDouble(call -> defined(name, call, function.apply(call.getDouble(0))));
    }

    /** The results, or null if one is NaN, which may be an error. */
    private static @Nullable Vector applyToAll(RealFunction function, DoubleVector input) {
        double[] values = input.values();
        boolean[] nulls = input.nulls();
        double[] results = new double[input.size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = nulls != null && nulls[row] ? 0 : function.apply(values[row]);
        }
        for (double result : results) {
            if (Double.isNaN(result)) {
                return null;
            }
        }
        return new DoubleVector(DataType.DOUBLE, results.length, results, nulls);
    }

    /** A result, unless it is a NaN that no argument was. */
    private static double defined(String name, Call call, double result) {
        if (Double.isNaN(result)
                && !Double.isNaN(call.getDouble(0))
                && !Double.isNaN(call.getDouble(call.count() - 1))) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, name + " is not defined for " + call.describe());
        }
        return result;
    }

    private static void declareDivision(Section section) {
        section.function(
                        "try_divide(a, b)",
                        "The quotient as a DOUBLE, or NULL if b is zero.",
                        "try_divide(1, 4)",
                        "0.25")
                .takes(NUMBER, NUMBER)
                .givesDouble(call -> call.getDouble(1) == 0 ? call.giveNull() : call.getDouble(0) / call.getDouble(1));
        section.function("div(a, b)", "The quotient of two integers, toward zero.", "div(-7, 2)", "-3")
                .takes(INTEGER, INTEGER)
                .givesVectors(
                        DataType.BIGINT, context -> new LongArithmetic(Operation.DIVIDE, DataType.BIGINT, context));
        section.function("pmod(a, b)", "The remainder of two integers that has the sign of b.", "pmod(-7, 3)", "2")
                .takes(INTEGER, INTEGER)
                .givesLong(DataType.BIGINT, call -> {
                    if (call.getLong(1) == 0) {
                        throw Operation.divisionByZero();
                    }
                    return Math.floorMod(call.getLong(0), call.getLong(1));
                });
        section.function("gcd(a, b)", "The greatest common divisor.", "gcd(12, 18)", "6")
                .takes(INTEGER, INTEGER)
                .givesLong(DataType.BIGINT, call -> Math.absExact(commonDivisor(call.getLong(0), call.getLong(1))));
        section.function("lcm(a, b)", "The least common multiple.", "lcm(12, 18)", "36")
                .takes(INTEGER, INTEGER)
                .givesLong(
                        DataType.BIGINT,
                        call -> call.getLong(0) == 0
                                ? 0
                                : Math.absExact(Math.multiplyExact(
                                        call.getLong(0) / commonDivisor(call.getLong(0), call.getLong(1)),
                                        call.getLong(1))));
        section.function("factorial(n)", "The product of 1 to n; NULL for a negative n.", "factorial(5)", "120")
                .takes(INTEGER)
                .givesLong(
                        DataType.BIGINT,
                        call -> call.getLong(0) < 0
                                ? call.giveNull()
                                : LongStream.rangeClosed(1, call.getLong(0)).reduce(1, Math::multiplyExact));
    }

    private static long commonDivisor(long first, long second) {
        return second == 0 ? first : commonDivisor(second, first % second);
    }

    private static void declareBits(Section section) {
        bits(section, "bitand(a, b)", "The bits that are in both.", "2", call -> call.getLong(0) & call.getLong(1));
        bits(section, "bitor(a, b)", "The bits that are in either.", "7", call -> call.getLong(0) | call.getLong(1));
        bits(section, "bitxor(a, b)", "The bits that are in just one.", "5", call -> call.getLong(0) ^ call.getLong(1))
                .aliases("xor");
        bits(
                section,
                "shiftleft(a, b)",
                "The 64 bits of a, moved b places up, modulo 64.",
                "48",
                call -> call.getLong(0) << call.getLong(1));
        bits(
                section,
                "shiftright(a, b)",
                "The bits moved down, keeping the sign.",
                "0",
                call -> call.getLong(0) >> call.getLong(1));
        section.function("bitnot(a)", "The other bits.", "bitnot(0)", "-1")
                .takes(INTEGER)
                .givesLong(DataType.BIGINT, call -> ~call.getLong(0));
        section.function("bit_count(a)", "How many of the 64 bits are set.", "bit_count(7)", "3")
                .takes(INTEGER)
                .givesLong(DataType.BIGINT, call -> Long.bitCount(call.getLong(0)));
    }

    private static Declaration bits(
            Section section, String usage, String description, String result, Signature.LongBody body) {
        return section.function(usage, description, usage.replace("(a, b)", "(6, 3)"), result)
                .takes(INTEGER, INTEGER)
                .givesLong(DataType.BIGINT, body);
    }
}
