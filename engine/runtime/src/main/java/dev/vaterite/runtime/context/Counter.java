package dev.vaterite.runtime.context;

/** What a query counts as it runs, for EXPLAIN ANALYZE and progress. */
public enum Counter {
    BYTES_READ,
    FILES_SKIPPED,
    ROW_GROUPS_READ,
    ROW_GROUPS_SKIPPED,
    PAGES_SKIPPED,
    BAD_ROWS_SKIPPED,
    BYTES_SPILLED,
    SPLITS_PLANNED,
    SPLITS_DONE
}
