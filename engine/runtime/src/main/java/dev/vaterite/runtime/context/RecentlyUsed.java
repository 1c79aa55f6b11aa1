package dev.vaterite.runtime.context;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cache of the values that were used last, up to a number of bytes. Thread-safe. */
public final class RecentlyUsed<K, V> {
    private final long mostBytes;
    private final Map<K, Held<V>> values = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    private record Held<V>(V value, long bytes) {}

    public RecentlyUsed(long mostBytes) {
        this.mostBytes = mostBytes;
    }

    public synchronized @Nullable V get(K key) {
        Held<V> held = values.get(key);
        return held == null ? null : held.value();
    }

    /** A value that is larger than the whole cache is not kept, and displaces nothing. */
    public synchronized void put(K key, V value, long retainedBytes) {
        if (retainedBytes <= mostBytes && values.putIfAbsent(key, new Held<>(value, retainedBytes)) == null) {
            bytes += retainedBytes;
        }
        Iterator<Held<V>> oldestFirst = values.values().iterator();
        while (bytes > mostBytes) {
            bytes -= oldestFirst.next().bytes();
            oldestFirst.remove();
        }
    }
}
