package dev.vaterite.runtime.format;

import java.io.Serializable;

/** A range of a file's bytes. Portions that adjoin, and cover the file, hold each of its rows once and in order. */
public record Portion(long from, long to) implements Serializable {
    public static final Portion WHOLE = new Portion(0, Long.MAX_VALUE);

    /** Whether it has the middle of some units, such as rows, if all {@code total} were spread evenly over the file. */
    public boolean holds(DataFile file, long first, long count, long total) {
        long middle = (long) ((first + count / 2.0) / (double) Math.max(1, total) * (double) file.size());
        long position = Math.max(0, Math.min(file.size() - 1, middle));
        return from <= position && position < to;
    }
}
