package dev.vaterite.runtime.context;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The only global state: the threads, memory budget and caches that all open connections share. */
public final class SharedRuntime {
    private static @Nullable SharedRuntime current;
    private static int users;

    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "vaterite-worker");
        thread.setDaemon(true);
        return thread;
    });
    private final MemoryPool memory = new MemoryPool(memoryShare());
    private final AtomicInteger statements = new AtomicInteger();
    private final Map<Class<?>, Object> services = new ConcurrentHashMap<>();

    /** A service that holds more than heap memory. It is closed by the last {@link #release()}. */
    public interface Closing {
        void close();
    }

    private SharedRuntime() {}

    /** The runtime, started if need be. Each call is paired with one {@link #release()}. */
    public static synchronized SharedRuntime acquire() {
        if (current == null) {
            current = new SharedRuntime();
        }
        users++;
        return current;
    }

    /** The last release stops the threads and drops the caches. */
    public void release() {
        synchronized (SharedRuntime.class) {
            if (--users == 0) {
                threads.shutdown();
                services.values().stream()
                        .filter(Closing.class::isInstance)
                        .forEach(service -> ((Closing) service).close());
                services.clear();
                current = null;
            }
        }
    }

    /** The part of the heap that operators may hold. The rest is for pages, batches in flight and the host. */
    static long memoryShare() {
        return Runtime.getRuntime().maxMemory() / 5 * 2;
    }

    /** The one instance of a thread-safe cache or pool, made on first use. */
    public <T> T service(Class<T> kind, Supplier<T> factory) {
        return kind.cast(services.computeIfAbsent(kind, unused -> factory.get()));
    }

    public Executor threads() {
        return threads;
    }

    /** The count of statements that have started and not ended. */
    AtomicInteger statements() {
        return statements;
    }

    MemoryPool memory() {
        return memory;
    }
}
