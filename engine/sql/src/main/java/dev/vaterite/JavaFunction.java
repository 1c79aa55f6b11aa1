package dev.vaterite;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.Manual;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.Mismatch;
import dev.vaterite.runtime.library.define.Parameter;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A program's scalar function, as the registry takes it. */
record JavaFunction(String name, List<JavaType> parameters, JavaType result, Body body)
        implements ScalarFunction.Binder {
    private static final List<JavaType> TYPES = List.of(
            new JavaType(Boolean.class, DataType.BOOLEAN, Parameter.FLAG),
            new JavaType(Integer.class, DataType.INTEGER, Parameter.INTEGER),
            new JavaType(Long.class, DataType.BIGINT, Parameter.INTEGER),
            new JavaType(Double.class, DataType.DOUBLE, Parameter.NUMBER),
            new JavaType(String.class, DataType.VARCHAR, Parameter.TEXT),
            new JavaType(byte[].class, DataType.VARBINARY, Parameter.BINARY),
            new JavaType(UUID.class, DataType.UUID, Parameter.TEXT),
            new JavaType(LocalDate.class, DataType.DATE, Parameter.DAY),
            new JavaType(LocalTime.class, DataType.TIME, Parameter.DATETIME),
            new JavaType(LocalDateTime.class, DataType.TIMESTAMP, Parameter.MOMENT),
            new JavaType(Instant.class, DataType.TIMESTAMP_TZ, Parameter.MOMENT),
            new JavaType(Variant.class, DataType.VARIANT, Parameter.VARIANT));

    @FunctionalInterface
    interface Body {
        @Nullable
        Object apply(List<Object> arguments);
    }

    /** A class, its SQL type, and which other types are cast to that without being asked. */
    record JavaType(Class<?> javaClass, DataType sql, Parameter accepted) {
        boolean accepts(DataType argument) {
            return accepted.accept(argument) != null && Casts.canCast(argument, sql);
        }
    }

    static ScalarFunction declare(String name, List<Class<?>> parameters, Class<?> result, Body body) {
        if (!name.matches("[A-Za-z_]\\w*")) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT,
                    "a function's name is a letter and then letters, digits or underscores, not '" + name + "'");
        }
        JavaFunction function = new JavaFunction(
                name.toLowerCase(Locale.ROOT),
                parameters.stream().map(JavaFunction::typeOf).toList(),
                typeOf(result),
                body);
        Manual manual = new Manual(
                function.name(),
                List.of(),
                "Java",
                function.name() + function.form(),
                "Added by the program. Gives " + function.result().sql() + ".",
                "",
                "");
        return new ScalarFunction(manual, ScalarFunction.Volatility.IMMUTABLE, function);
    }

    private static JavaType typeOf(Class<?> javaClass) {
        return TYPES.stream()
                .filter(type -> type.javaClass() == javaClass)
                .findFirst()
                .orElseThrow(() -> new VateriteException(
                        ErrorCode.INVALID_ARGUMENT,
                        "a function cannot take or give " + javaClass.getTypeName() + "; use one of "
                                + TYPES.stream()
                                        .map(type -> type.javaClass().getSimpleName())
                                        .collect(Collectors.joining(", "))));
    }

    private String form() {
        return parameters.stream().map(type -> type.sql().toString()).collect(Collectors.joining(", ", "(", ")"));
    }

    @Override
    public ScalarFunction.Bound bind(Arguments arguments) {
        if (arguments.count() != parameters.size()
                || !IntStream.range(0, arguments.count())
                        .allMatch(i -> parameters.get(i).accepts(arguments.type(i)))) {
            throw Mismatch.of(name, arguments, form());
        }
        return new ScalarFunction.Bound(
                parameters.stream().map(JavaType::sql).toList(),
                result.sql(),
                context -> RowKernels.ofValues(result.sql(), context, this::compute));
    }

    private @Nullable Object compute(Call call) {
        call.context().checkCancelled();
        Object[] arguments = new Object[call.count()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = parameters.get(i).javaClass() == Integer.class
                    ? Integer.valueOf(call.getInt(i))
                    : JavaValues.get(call.vector(i), call.position(i));
        }
        try {
            Object value = body.apply(Arrays.asList(arguments));
            if (value instanceof Variant variant) {
                variant.validate();
            }
            return value;
        } catch (RuntimeException e) {
            throw new VateriteException(
                    ErrorCode.FUNCTION_FAILED, name + " failed for " + call.describe() + ": " + e, e);
        }
    }
}
