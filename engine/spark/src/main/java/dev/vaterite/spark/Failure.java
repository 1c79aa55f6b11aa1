package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An error that another try would only repeat. It travels among the rows, so a reader meets the earliest one first. */
record Failure(ErrorCode code, String detail) implements Serializable {
    /** Throws the errors after which Spark should try the task again, perhaps on another worker. */
    static Failure of(VateriteException error, QueryContext context) {
        return switch (error.code()) {
            case IO_ERROR, OUT_OF_MEMORY, CANCELLED, SPARK_FAILED -> throw error;
            default -> new Failure(error.code(), context.located(error).detail());
        };
    }

    static void raise(@Nullable Failure failure) {
        if (failure != null) {
            throw new VateriteException(failure.code, failure.detail);
        }
    }

    /** What to throw for a job that Spark gave up. */
    static RuntimeException ofJob(Throwable error) {
        for (Throwable cause = error; cause != null; cause = cause.getCause()) {
            if (cause instanceof VateriteException ours) {
                return new VateriteException(ours.code(), ours.detail(), error);
            }
            if (cause instanceof StackOverflowError tooDeep) {
                throw tooDeep;
            }
        }
        return new VateriteException(
                ErrorCode.SPARK_FAILED,
                "Spark failed: "
                        + String.valueOf(error.getMessage()).lines().findFirst().orElse(""),
                error);
    }
}
