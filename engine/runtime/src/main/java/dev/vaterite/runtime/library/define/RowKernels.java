package dev.vaterite.runtime.library.define;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.number.Excerpt;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.time.DateTimeException;

/** Kernels that run a body on each row whose arguments are not NULL. Each loop makes one call a row, to the body. */
public final class RowKernels {
    private static final int MOST_BYTES_GUESSED = 1 << 22;

    private RowKernels() {}

    /** Appends one row's result, or appends nothing for NULL. */
    @FunctionalInterface
    public interface Step<B> {
        void append(Call call, B results);
    }

    private interface Loop {
        Vector run(Call call, int size);
    }

    public static Kernel ofLongs(DataType type, QueryContext context, Signature.LongBody body) {
        return looping(type, context, (call, size) -> {
            long[] results = new long[size];
            while (call.next()) {
                results[call.row()] = body.compute(call);
            }
            return new LongVector(type, size, results, call.nulls());
        });
    }

    public static Kernel ofDoubles(DataType type, QueryContext context, Signature.DoubleBody body) {
        return looping(type, context, (call, size) -> {
            double[] results = new double[size];
            while (call.next()) {
                results[call.row()] = body.compute(call);
            }
            return new DoubleVector(type, size, results, call.nulls());
        });
    }

    public static Kernel ofBooleans(QueryContext context, Signature.BooleanBody body) {
        return looping(DataType.BOOLEAN, context, (call, size) -> {
            boolean[] results = new boolean[size];
            while (call.next()) {
                results[call.row()] = body.compute(call);
            }
            return new BooleanVector(size, results, call.nulls());
        });
    }

    public static Kernel ofBytes(DataType type, QueryContext context, Signature.BytesBody body) {
        long[] bytesPerRow = {16};
        return looping(type, context, (call, size) -> {
            ByteSink out = new ByteSink((int) Math.min(bytesPerRow[0] * size, MOST_BYTES_GUESSED));
            int[] offsets = new int[size];
            int[] lengths = new int[size];
            while (call.next()) {
                int start = out.size();
                body.write(call, out);
                offsets[call.row()] = start;
                lengths[call.row()] = out.size() - start;
                checkSize(out.size() - start);
            }
            bytesPerRow[0] = out.size() * 9L / 8 / Math.max(size, 1) + 1;
            return new BytesVector(type, size, out.bytes(), offsets, lengths, call.nulls());
        });
    }

    /** The results share the bytes of the first argument. */
    public static Kernel ofSlices(DataType type, QueryContext context, Signature.SliceBody body) {
        return looping(type, context, (call, size) -> {
            int[] offsets = new int[size];
            int[] lengths = new int[size];
            while (call.next()) {
                long slice = body.find(call);
                offsets[call.row()] = Slice.start(slice);
                lengths[call.row()] = Slice.length(slice);
            }
            return new BytesVector(type, size, call.data(0), offsets, lengths, call.nulls());
        });
    }

    public static Kernel ofValues(DataType type, QueryContext context, Signature.ValueBody body) {
        return of(
                type, context, VectorBuilder.class, (call, results) -> JavaValues.append(results, body.compute(call)));
    }

    public static Kernel ofVariants(QueryContext context, Step<VariantVectorBuilder> step) {
        return of(DataType.VARIANT, context, VariantVectorBuilder.class, step);
    }

    /** A kernel over the builder that a type has. */
    public static <B extends VectorBuilder> Kernel of(
            DataType type, QueryContext context, Class<B> builder, Step<B> step) {
        return looping(type, context, (call, size) -> {
            B results = builder.cast(VectorBuilder.of(type, size));
            while (call.next()) {
                padWithNulls(results, call.row());
                step.append(call, results);
            }
            padWithNulls(results, size);
            return results.build();
        });
    }

    private static void padWithNulls(VectorBuilder results, int size) {
        while (results.size() < size) {
            results.appendNull();
        }
    }

    /** Refuses a string or binary of this many bytes if it is too long. Call it before making one. */
    public static void checkSize(long bytes) {
        if (bytes > Variant.MAX_SIZE) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "a value would pass the limit of 128 MiB");
        }
    }

    /** Java's own arithmetic and date errors become ours. */
    private static Kernel looping(DataType type, QueryContext context, Loop loop) {
        Call call = new Call(context);
        return (arguments, size) -> {
            call.open(arguments, size);
            try {
                return loop.run(call, size);
            } catch (ArithmeticException e) {
                throw new VateriteException(
                        ErrorCode.NUMERIC_OVERFLOW, "the result for " + call.describe() + " would overflow " + type, e);
            } catch (DateTimeException e) {
                throw new VateriteException(ErrorCode.INVALID_DATETIME, Excerpt.of(String.valueOf(e.getMessage())), e);
            }
        };
    }
}
