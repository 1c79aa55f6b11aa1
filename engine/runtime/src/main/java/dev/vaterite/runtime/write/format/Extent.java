package dev.vaterite.runtime.write.format;

/** An amount of rows: so many, or fewer once they take so many bytes. */
public record Extent(long rows, long bytes) {
    public boolean isReachedBy(long rowCount, long byteCount) {
        return rowCount >= rows || byteCount >= bytes;
    }
}
