package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.context.RecentlyUsed;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.parquet.io.FileWindow;

/** The footers that were used last, up to a share of the heap. Thread-safe. */
public final class FooterCache {
    private static final long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 12, 512L << 20);

    private final RecentlyUsed<DataFile, Footer> footers = new RecentlyUsed<>(MOST_BYTES);

    private FooterCache() {}

    public static Footer footer(DataFile file, QueryContext context) {
        FooterCache cache = context.runtime().service(FooterCache.class, FooterCache::new);
        Footer footer = cache.footers.get(file);
        if (footer == null) {
            try (FileWindow window = new FileWindow(file, context)) {
                footer = Footer.read(window);
                window.vouch();
            }
            cache.footers.put(file, footer, footer.retainedBytes());
        }
        return footer;
    }
}
