package dev.vaterite.variant;

import java.lang.ref.WeakReference;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Refuses work that would fill the heap, which is the host's too. Whoever is about to allocate in proportion to the
 * data says so first. Nothing is given back: the JVM knows what is in use, and is asked once in a while.
 */
public final class Heap {
    private static final long SIZE = Runtime.getRuntime().maxMemory();
    private static final long NEGLIGIBLE = 4 << 10;
    private static final int CALLS_PER_GLANCE = 32;
    private static final long BETWEEN_LOOKS = SIZE / 128;

    // The gap between these two is the least that one collection buys.
    private static final long COLLECT_ABOVE = SIZE / 100 * 92;
    private static final long REFUSE_ABOVE = SIZE / 100 * 85;

    private static final AtomicLong SINCE_LOOK = new AtomicLong();
    private static final ThreadLocal<@Nullable LongConsumer> METER = new ThreadLocal<>();

    private Heap() {}

    /** Throws {@code OUT_OF_MEMORY} unless the heap has room for so many more bytes. */
    public static void require(long bytes) {

        if (bytes >= NEGLIGIBLE) {
            LongConsumer meter = METER.get();
            if (meter != null) {
                meter.accept(bytes);
            }
            if (SINCE_LOOK.addAndGet(Math.min(bytes, SIZE)) >= BETWEEN_LOOKS) {
                look(bytes);
            }
        }
    }

    /** The same for what one row needs only while it is worked on, which does not add up. */
    public static void requireBriefly(long bytes) {
        if (bytes >= BETWEEN_LOOKS) {
            look(bytes);
        }
    }

    /** Stands for requests too small and scattered to make. One call in a few dozen sees whether the heap is full. */
    public static void glance() {
        if (ThreadLocalRandom.current().nextInt(CALLS_PER_GLANCE) == 0 && used() > COLLECT_ABOVE) {
            look(0);
        }
    }

    /** Makes something of so many bytes. Large things are made in turn, so that no two count on the same room. */
    public static <T> T allocate(long bytes, Supplier<T> maker) {
        if (bytes < BETWEEN_LOOKS) {
            require(bytes);
            return maker.get();
        }
        synchronized (Heap.class) {
            require(bytes);
            return maker.get();
        }
    }

    /** Runs work, and tells a meter what this thread requires meanwhile. The meter may refuse by throwing. */
    public static <T> T metered(LongConsumer meter, Supplier<T> work) {
        LongConsumer outer = METER.get();
        METER.set(meter);
        try {
            return work.get();
        } finally {
            METER.set(outer);
        }
    }

    /** Runs work that this thread's meter does not count. */
    public static void unmetered(Runnable work) {
        metered(bytes -> {}, () -> {
            work.run();
            return work;
        });
    }

    private static synchronized void look(long bytes) {
        SINCE_LOOK.set(0);
        // An array needs its room in one piece, and a heap's free room is seldom that.
        long room = 2 * Math.min(bytes, SIZE);
        if (used() + room > COLLECT_ABOVE && (room > REFUSE_ABOVE || collect()) && used() + room > REFUSE_ABOVE) {
            throw new VateriteException(
                    ErrorCode.OUT_OF_MEMORY,
                    "the heap has too little room left: " + (used() >> 20) + " of " + (SIZE >> 20)
                            + " MB are in use; raise it");
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }

    /** Only a collection tells garbage from what is in use. False if the JVM is set to ignore the request. */
    private static boolean collect() {
        WeakReference<Object> witness = new WeakReference<>(new Object());
        System.gc();
        return witness.get() == null;
    }
}
