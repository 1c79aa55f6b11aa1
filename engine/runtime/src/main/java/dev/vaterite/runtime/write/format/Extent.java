package dev.vaterite.runtime.write.format;

/** An amount of rows: so many, or fewer once they take so many bytes. */
public record Extent(long rows, long bytes) {
    public boolean isSpent() {
        return rows <= 0 || bytes <= 0;
    }

    public Extent minus(Extent part) {
        return new Extent(rows - part.rows, bytes - part.bytes);
    }

    public Extent atMost(Extent other) {
        return new Extent(Math.min(rows, other.rows), Math.min(bytes, other.bytes));
    }

    /** The rows that spend this amount, or all that are left, from an index on in the rows' sizes. */
    public Extent take(long[] sizes, int from) {
        int count = 0;
        long size = 0;
        while (from + count < sizes.length && count < rows && size < bytes) {
            size += sizes[from + count++];
        }
        return new Extent(count, size);
    }
}
