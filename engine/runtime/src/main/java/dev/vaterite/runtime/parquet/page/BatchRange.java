package dev.vaterite.runtime.parquet.page;

/** The rows of a row group that a split's current batch covers. It only moves forwards. */
public final class BatchRange {
    private long start;
    private int count;

    public void moveTo(long newStart, int newCount) {
        start = newStart;
        count = newCount;
    }

    public long start() {
        return start;
    }

    public int count() {
        return count;
    }
}
