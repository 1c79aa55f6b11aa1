package dev.vaterite.jdbc;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLSyntaxErrorException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import org.jspecify.annotations.Nullable;

/** The border at which every failure becomes an {@link SQLException} with an SQLSTATE. */
final class SqlErrors {
    private SqlErrors() {}

    /** Work that calls the engine. */
    @FunctionalInterface
    interface Work<T extends @Nullable Object> {
        T run() throws SQLException;
    }

    static <T extends @Nullable Object> T guard(Work<T> work) throws SQLException {
        try {
            return work.run();
        } catch (RuntimeException | OutOfMemoryError | StackOverflowError e) {
            throw of(e);
        }
    }

    static SQLException of(ErrorCode code, String detail) {
        return of(new VateriteException(code, detail));
    }

    static SQLException of(Throwable failure) {
        VateriteException error = failure instanceof VateriteException ours
                ? ours
                : new VateriteException(codeOf(failure), failure.toString(), failure);
        String state = error.code().sqlState();
        if (error.code() == ErrorCode.TIMEOUT) {
            return new SQLTimeoutException(error.getMessage(), state, error);
        }
        return switch (state.substring(0, 2)) {
            case "08" -> new SQLNonTransientConnectionException(error.getMessage(), state, error);
            case "22" -> new SQLDataException(error.getMessage(), state, error);
            case "42" -> new SQLSyntaxErrorException(error.getMessage(), state, error);
            default -> new SQLException(error.getMessage(), state, error);
        };
    }

    private static ErrorCode codeOf(Throwable foreign) {
        if (foreign instanceof StackOverflowError) {
            return ErrorCode.LIMIT_EXCEEDED;
        }
        return foreign instanceof OutOfMemoryError ? ErrorCode.OUT_OF_MEMORY : ErrorCode.INTERNAL;
    }

    static SQLFeatureNotSupportedException unsupported(String what) {
        VateriteException error = new VateriteException(ErrorCode.UNSUPPORTED, "the driver does not support " + what);
        return new SQLFeatureNotSupportedException(
                error.getMessage(), error.code().sqlState(), error);
    }

    static SQLWarning warning(String message) {
        return new SQLWarning(message, "01000");
    }
}
