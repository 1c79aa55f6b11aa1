package dev.vaterite.sql;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps every failure but ours from reaching a caller. */
final class Failures {
    private Failures() {}

    static <T extends @Nullable Object> T guard(QueryContext context, Supplier<T> work) {
        try {
            return work.get();
        } catch (VateriteException e) {
            throw context.located(e);
        } catch (StackOverflowError e) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED, "the statement or a value nests too deeply for this thread's stack");
        } catch (OutOfMemoryError e) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY, "the heap has no room for this statement; raise it", e);
        } catch (RuntimeException | AssertionError e) {
            throw new VateriteException(
                    ErrorCode.INTERNAL, "the statement met a fault in Vaterite itself; please report it", e);
        }
    }
}
