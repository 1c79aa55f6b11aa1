package dev.vaterite.jdbc;

import dev.vaterite.variant.ErrorCode;
import java.sql.SQLException;
import java.sql.Wrapper;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Refuses the arguments that JDBC calls invalid. */
final class Checks {
    private Checks() {}

    static void require(boolean condition, String detail) throws SQLException {
        if (!condition) {
            throw SqlErrors.of(ErrorCode.INVALID_ARGUMENT, detail);
        }
    }

    static <T> T present(@Nullable T value, String name) throws SQLException {
        if (value == null) {
            throw SqlErrors.of(ErrorCode.INVALID_ARGUMENT, name + " must not be null");
        }
        return value;
    }

    static void notNegative(long value, String name) throws SQLException {
        require(value >= 0, name + " must not be negative");
    }

    /** The position from 0 of a column or parameter that is numbered from 1. */
    static int position(int index, int count, String kind) throws SQLException {
        if (index < 1 || index > count) {
            throw SqlErrors.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "there is no " + kind + " " + index + (count == 0 ? "" : "; they go from 1 to " + count));
        }
        return index - 1;
    }

    /** The first of the candidates that has a type, for {@link Wrapper#unwrap}. */
    static <T> T unwrap(@Nullable Class<T> type, @Nullable Object... candidates) throws SQLException {
        Class<T> wanted = present(type, "the class");
        for (Object candidate : candidates) {
            if (wanted.isInstance(candidate)) {
                return wanted.cast(candidate);
            }
        }
        throw SqlErrors.of(ErrorCode.INVALID_ARGUMENT, "this is no wrapper for " + wanted.getName());
    }

    static boolean wraps(@Nullable Class<?> type, @Nullable Object... candidates) {
        return type != null && Arrays.stream(candidates).anyMatch(type::isInstance);
    }
}
