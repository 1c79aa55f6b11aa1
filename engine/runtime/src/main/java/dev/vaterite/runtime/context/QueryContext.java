package dev.vaterite.runtime.context;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** One execution of one statement. Thread-safe. Closing it frees all that the statement still holds. */
public final class QueryContext implements AutoCloseable {
    private static final long HEAP = Runtime.getRuntime().maxMemory();

    /** About what a thread holds without claiming it: pages, text and the batches in flight. */
    private static final long UNCLAIMED_BYTES = 4 << 20;

    private final SharedRuntime runtime = SharedRuntime.acquire();
    private final Settings settings;
    private final Instant start;
    private final BooleanSupplier abandoned;
    private final MemoryPool memory;
    private final AtomicLongArray counters = new AtomicLongArray(Counter.values().length);
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final Deque<Runnable> cleanups = new ConcurrentLinkedDeque<>();
    private final AtomicReference<@Nullable VateriteException> stopped = new AtomicReference<>();
    private final Set<Path> lastRead = new LinkedHashSet<>();
    private volatile @Nullable Duration timeout;
    private volatile long deadline;

    /** The statement gets fewer threads than the settings allow if its part of the heap is too small for them. */
    public QueryContext(Settings settings) {
        this(settings, Instant.now(), () -> false);
    }

    /** For a part of a statement that started elsewhere. It counts as cancelled once {@code abandoned} says so. */
    public QueryContext(Settings settings, Instant start, BooleanSupplier abandoned) {
        this.start = start;
        this.abandoned = abandoned;
        long affordable = HEAP / runtime.statements().incrementAndGet() / (8 * UNCLAIMED_BYTES);
        this.settings = settings.withThreads((int) Math.max(1, Math.min(settings.threads(), affordable)));
        this.memory = new MemoryPool(settings.memoryLimit());
        onClose(runtime::release);
        onClose(runtime.statements()::decrementAndGet);
    }

    public SharedRuntime runtime() {
        return runtime;
    }

    public Settings settings() {
        return settings;
    }

    public ZoneId zone() {
        return settings.zone();
    }

    /** The time that {@code now()} gives throughout the statement. */
    public Instant start() {
        return start;
    }

    /** An empty claim on memory, given back at the latest when the statement ends. */
    public Reservation reserve() {
        Reservation reservation = new Reservation(memory, runtime.memory());
        onClose(reservation::close);
        return reservation;
    }

    /** The bytes that could be claimed just now, and leave the other statements room to work. */
    public long availableMemory() {
        long others = UNCLAIMED_BYTES * Math.max(0, runtime.statements().get() - 1);
        return Math.min(memory.available(), Math.max(0, runtime.memory().available() - others));
    }

    /** The bytes that an operator may hold even when none are available, so that it makes progress. */
    public long assuredMemory() {
        long part = HEAP / Math.max(1, runtime.statements().get());
        return Math.max(16 << 10, Math.min(4 << 20, Math.min(settings.memoryLimit(), part) / 32));
    }

    /** The bytes that one step, on one thread, may ask for to make one batch. */
    public long batchBytes() {
        long part = HEAP / Math.max(1, runtime.statements().get()) / settings.threads();
        return Math.max(2 << 20, Math.min(64 << 20, part / 16));
    }

    public void count(Counter counter, long amount) {
        counters.addAndGet(counter.ordinal(), amount);
    }

    public long counted(Counter counter) {
        return counters.get(counter.ordinal());
    }

    /** Notes that a thread has started on a file whose variants are checked only as they are used. */
    public void reading(Path file) {
        synchronized (lastRead) {
            lastRead.remove(file);
            lastRead.add(file);
            if (lastRead.size() > settings.threads()) {
                lastRead.remove(lastRead.iterator().next());
            }
        }
    }

    /** The same failure, but a malformed variant's names the files that it is likely to be in. */
    public VateriteException located(VateriteException failure) {
        List<String> files;
        synchronized (lastRead) {
            files = lastRead.stream().map(Path::toString).toList();
        }
        return failure.code() != ErrorCode.MALFORMED_VARIANT
                        || files.isEmpty()
                        || files.stream().anyMatch(failure.detail()::contains)
                ? failure
                : new VateriteException(
                        failure.code(), failure.detail() + " (last read: " + String.join(", ", files) + ")", failure);
    }

    public void warn(String message) {
        warnings.add(message);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Asks every thread of the statement to stop. */
    public void cancel() {
        stopped.compareAndSet(null, new VateriteException(ErrorCode.CANCELLED, "the statement was cancelled"));
    }

    /**
     * Closes a statement whose rows are no longer wanted. Closing waits for other threads, so they are stopped first; but
     * the statement does not count as cancelled afterwards, since the rows already fetched may yet be cast or printed.
     */
    public void finish(Runnable closeRows) {
        VateriteException finishing = new VateriteException(ErrorCode.CANCELLED, "the statement has ended");
        stopped.compareAndSet(null, finishing);
        onClose(closeRows);
        try {
            close();
        } finally {
            stopped.compareAndSet(finishing, null);
        }
    }

    public void timeOutAfter(Duration limit) {
        deadline = System.nanoTime() + limit.toNanos();
        timeout = limit;
    }

    /** Throws once the statement is cancelled, interrupted, or out of time or heap. Long loops call it once a batch. */
    public void checkCancelled() {
        if (Thread.currentThread().isInterrupted() || abandoned.getAsBoolean()) {
            cancel();
        }
        Duration limit = timeout;
        if (limit != null && System.nanoTime() - deadline > 0) {
            stopped.compareAndSet(
                    null,
                    new VateriteException(
                            ErrorCode.TIMEOUT, "the statement ran past its timeout of " + limit.toMillis() + " ms"));
        }
        VateriteException reason = stopped.get();
        if (reason != null) {
            throw new VateriteException(reason.code(), reason.detail());
        }
        Heap.glance();
    }

    /** Runs when the statement ends, latest first. */
    public void onClose(Runnable cleanup) {
        cleanups.push(cleanup);
    }

    @Override
    public void close() {
        RuntimeException failure = null;
        for (Runnable cleanup = cleanups.poll(); cleanup != null; cleanup = cleanups.poll()) {
            try {
                cleanup.run();
            } catch (RuntimeException e) {
                failure = failure == null ? e : failure;
            }
        }
        if (failure != null) {
            throw failure;
        }
    }
}
