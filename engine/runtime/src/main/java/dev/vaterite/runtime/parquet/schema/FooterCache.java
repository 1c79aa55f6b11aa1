package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.parquet.io.FileWindow;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The footers that were used last, up to a share of the heap. Thread-safe. */
public final class FooterCache {
    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 12, 512L << 20);

    private final Map<DataFile, Footer> footers = new LinkedHashMap<>(16, 0.75f, true);
    private long bytes;

    private FooterCache() {}

    public static Footer footer(DataFile file, QueryContext context) {
        FooterCache cache = context.runtime().service(FooterCache.class, FooterCache::new);
        Footer footer = cache.get(file);
        if (footer == null) {
            try (FileWindow window = new FileWindow(file, context)) {
                footer = Footer.read(window);
                window.vouch();
            }
            cache.put(file, footer);
        }
        return footer;
    }

    private synchronized @Nullable Footer get(DataFile file) {
        return footers.get(file);
    }

    private synchronized void put(DataFile file, Footer footer) {
        if (footers.putIfAbsent(file, footer) == null) {
            bytes += footer.retainedBytes();
        }
        Iterator<Footer> oldestFirst = footers.values().iterator();
        while (bytes > MOST_BYTES) {
            bytes -= oldestFirst.next().retainedBytes();
            oldestFirst.remove();
        }
    }
}
