package dev.vaterite.sql;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps every failure but ours from reaching a caller. */
final class Failures {
    private Failures() {}

    static <T extends @Nullable Object> T guard(Supplier<T> work) {
        try {
            return work.get();
        } catch (VateriteException e) {
            throw e;
        } catch (StackOverflowError e) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "the statement nests too deeply");
        } catch (RuntimeException | AssertionError e) {
            throw new VateriteException(
                    ErrorCode.INTERNAL, "the statement met a fault in Vaterite itself; please report it", e);
        }
    }
}
