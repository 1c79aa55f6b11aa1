package dev.vaterite.variant;

import java.lang.ref.WeakReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends working state to one-off calls, so that they start with grown buffers and known keys. Spares are held weakly
 * and by no thread, so they pin neither users' data nor a class loader.
 */
final class Spares<T> {
    private static final int PLACES = 32;

    /** Keeps each place on a cache line of its own. */
    private static final int STRIDE = 16;

    private final AtomicReferenceArray<@Nullable WeakReference<T>> places = new AtomicReferenceArray<>(PLACES * STRIDE);
    private final Supplier<T> factory;

    Spares(Supplier<T> factory) {
        this.factory = factory;
    }

    /** State that the caller alone owns, as its last user left it. */
    T take() {
        WeakReference<T> reference = places.getAndSet(place(), null);
        T spare = reference == null ? null : reference.get();
        return spare == null ? factory.get() : spare;
    }

    /** Gives up state, which the caller must not touch again. */
    void give(T spare) {
        places.setRelease(place(), new WeakReference<>(spare));
    }

    private static int place() {
        return (int) (Thread.currentThread().getId() & PLACES - 1) * STRIDE;
    }
}
