package dev.vaterite.runtime.sort;

import dev.vaterite.runtime.context.Parallel;
import dev.vaterite.runtime.context.QueryContext;
import java.util.List;
import java.util.function.BiFunction;

/** A range of positions cut into parts for threads, each short enough that cancellation is seen in time. */
record Stripes(int from, int to, int count, QueryContext context) {
    private static final int LEAST_ROWS = 1 << 15;
    private static final int MOST_ROWS = 1 << 18;

    /** Work on one part. */
    @FunctionalInterface
    interface Task {
        void run(int part, int from, int to);
    }

    static Stripes of(int from, int to, QueryContext context) {
        int size = to - from;
        int count = Math.max(Math.min(2 * context.settings().threads(), size / LEAST_ROWS), 1 + size / MOST_ROWS);
        return new Stripes(from, to, count, context);
    }

    void forEach(Task task) {
        Parallel.run(context, count, () -> task, (same, part) -> same.run(part, edge(part), edge(part + 1)));
    }

    <T> List<T> map(BiFunction<Integer, Integer, T> task) {
        return Parallel.map(context, count, part -> task.apply(edge(part), edge(part + 1)));
    }

    private int edge(int part) {
        return from + (int) ((long) (to - from) * part / count);
    }
}
