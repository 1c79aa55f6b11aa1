package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What stopped a task, and would stop another try too. It travels among the rows, so a reader meets the earliest first. */
sealed interface Failure extends Serializable {
    record Mistake(ErrorCode code, String detail) implements Failure {}

    /** See {@link Trials}. */
    record Unheard(int hearing) implements Failure {}

    /** Throws the errors after which Spark should try the task again, perhaps on another worker. */
    static Failure of(RuntimeException thrown, QueryContext context) {
        if (thrown instanceof Trials.Summons summons) {
            return new Unheard(summons.hearing);
        }
        if (!(thrown instanceof VateriteException error)) {
            throw thrown;
        }
        return switch (error.code()) {
            case IO_ERROR, OUT_OF_MEMORY, CANCELLED, TIMEOUT, SPARK_FAILED -> throw error;
            default -> new Mistake(error.code(), context.located(error).detail());
        };
    }

    static void raise(@Nullable Failure failure) {
        if (failure instanceof Mistake mistake) {
            throw new VateriteException(mistake.code, mistake.detail);
        }
        if (failure instanceof Unheard unheard) {
            throw new Trials.Summons(unheard.hearing);
        }
    }

    /** Raises only the need for a trial, which cannot be left to a reader. */
    static void raiseUnheard(@Nullable Failure failure) {
        raise(failure instanceof Unheard ? failure : null);
    }

    /** What to throw for a job that was given up. */
    static RuntimeException ofJob(Throwable error) {
        if (error instanceof Trials.Summons summons) {
            return summons;
        }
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
