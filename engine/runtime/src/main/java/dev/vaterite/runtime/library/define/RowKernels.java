package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BooleanVectorBuilder;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.DoubleVectorBuilder;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.time.DateTimeException;
import java.util.function.IntFunction;

/** Kernels that run a body on each row whose arguments are not NULL. */
public final class RowKernels {
    /** One row of large values may take as long as a whole batch usually does. */
    private static final int ROWS_BETWEEN_CHECKS = 128;

    private RowKernels() {}

    /** Appends one row's result, or appends nothing after {@link Call#giveNull()}. */
    @FunctionalInterface
    public interface Step<B> {
        void append(Call call, B results);
    }

    public static Kernel ofLongs(DataType type, QueryContext context, Signature.LongBody body) {
        return of(context, size -> new LongVectorBuilder(type, size), (call, results) -> {
            long value = body.compute(call);
            if (!call.givesNull()) {
                results.appendLong(value);
            }
        });
    }

    public static Kernel ofDoubles(QueryContext context, Signature.DoubleBody body) {
        return of(context, size -> new DoubleVectorBuilder(DataType.DOUBLE, size), (call, results) -> {
            double value = body.compute(call);
            if (!call.givesNull()) {
                results.appendDouble(value);
            }
        });
    }

    public static Kernel ofBooleans(QueryContext context, Signature.BooleanBody body) {
        return of(
                context,
                size -> new BooleanVectorBuilder(DataType.BOOLEAN, size),
                (call, results) -> results.appendBoolean(body.compute(call)));
    }

    public static Kernel ofBytes(DataType type, QueryContext context, Signature.BytesBody body) {
        ByteSink out = new ByteSink();
        return of(context, size -> new BytesVectorBuilder(type, size), (call, results) -> {
            out.clear();
            body.write(call, out);
            if (!call.givesNull()) {
                checkSize(out.size());
                results.appendBytes(out.bytes(), 0, out.size());
            }
        });
    }

    public static Kernel ofValues(DataType type, QueryContext context, Signature.ValueBody body) {
        return of(
                context,
                size -> VectorBuilder.of(type, size),
                (call, results) -> JavaValues.append(results, body.compute(call)));
    }

    /** Refuses a string or binary of this many bytes if it is too long. Call it before making one. */
    public static void checkSize(long bytes) {
        if (bytes > Variant.MAX_SIZE) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "a value would pass the limit of 128 MiB");
        }
    }

    /** A kernel over any builder. Java's own arithmetic and date errors become ours. */
    public static <B extends VectorBuilder> Kernel of(QueryContext context, IntFunction<B> newBuilder, Step<B> step) {
        Call call = new Call(context);
        return (arguments, size) -> {
            boolean[] nulls = Nulls.any(arguments, size);
            B results = newBuilder.apply(size);
            call.open(arguments);
            try {
                for (int row = 0; row < size; row++) {
                    if (row % ROWS_BETWEEN_CHECKS == ROWS_BETWEEN_CHECKS - 1) {
                        context.checkCancelled();
                    }
                    call.moveTo(row);
                    if (nulls == null || !nulls[row]) {
                        step.append(call, results);
                    }
                    if (results.size() == row) {
                        results.appendNull();
                    }
                }
            } catch (ArithmeticException e) {
                throw new VateriteException(
                        ErrorCode.NUMERIC_OVERFLOW,
                        "the result for " + call.describe() + " would overflow " + results.type(),
                        e);
            } catch (DateTimeException e) {
                throw new VateriteException(ErrorCode.INVALID_DATETIME, Excerpt.of(String.valueOf(e.getMessage())), e);
            }
            return results.build();
        };
    }
}
