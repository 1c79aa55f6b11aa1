package dev.vaterite.runtime.library.scalar;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.Layouts;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs functions and casts through the evaluator, on columns in seeded, arbitrary encodings. */
public final class Calls {
    /** An argument with a value for each row. */
    public record Column(DataType type, List<?> values) {}

    private final Random random;
    private final Settings settings;

    public Calls(long seed, String zone) {
        random = new Random(seed);
        settings = Settings.defaults().withZone(ZoneId.of(zone));
    }

    public static Column column(DataType type, Object... values) {
        return new Column(type, Arrays.asList(values));
    }

    public static Column json(String... texts) {
        return new Column(DataType.VARIANT, Layouts.map(Arrays.asList(texts), Variant::parseJson));
    }

    /** An argument is a column, a literal, or a String or Long that stands for one. */
    public List<Object> call(String name, Object... arguments) {
        return evaluate(operands -> Exprs.call(Functions.BUILTIN.scalar(name), operands), arguments);
    }

    public List<Object> text(String name, Object... arguments) {
        return evaluate(
                operands -> Exprs.cast(Exprs.call(Functions.BUILTIN.scalar(name), operands), DataType.VARCHAR),
                arguments);
    }

    /** TRY_CAST to each type in turn. */
    public List<Object> tryCast(Column values, DataType... types) {
        return evaluate(
                operands -> Stream.of(types)
                        .reduce(
                                operands.get(0),
                                (operand, type) -> new Expr.Cast(operand, type, true, ""),
                                (a, b) -> b),
                values);
    }

    public List<Object> cast(Column values, DataType type) {
        return evaluate(operands -> Exprs.cast(operands.get(0), type), values);
    }

    private List<Object> evaluate(Function<List<Expr>, Expr> builder, Object... arguments) {
        List<Vector> vectors = new ArrayList<>();
        List<Expr> operands = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof Column column) {
                operands.add(new Expr.Column(vectors.size(), column.type()));
                vectors.add(Layouts.of(column.type(), column.values(), random));
            } else {
                operands.add(
                        argument instanceof Expr literal
                                ? literal
                                : new Expr.Literal(
                                        argument, argument instanceof Long ? DataType.BIGINT : DataType.VARCHAR));
            }
        }
        try (QueryContext context = new QueryContext(settings)) {
            Batch batch = Batch.of(vectors.isEmpty() ? 1 : vectors.get(0).size(), vectors);
            return JavaValues.toList(new Projection(List.of(builder.apply(operands)), context).evaluate(batch)[0]);
        }
    }

    /** A decimal of any size that the type holds, often one of its extremes. */
    public static BigDecimal decimal(DataType type, Random random) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        BigInteger unscaled = random.nextInt(10) == 0
                ? limit.subtract(BigInteger.ONE)
                : new BigInteger(random.nextInt(128), random).mod(limit);
        return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), type.scale());
    }

    public static DataType decimalType(Random random) {
        int precision = 1 + random.nextInt(38);
        return DataType.decimal(precision, random.nextInt(precision + 1));
    }

    /** A number at a type's scale, or null if it does not fit. */
    public static BigDecimal fit(BigDecimal number, DataType type) {
        BigDecimal rounded = number.setScale(type.scale(), RoundingMode.HALF_UP);
        return rounded.precision() <= type.precision() ? rounded : null;
    }
}
