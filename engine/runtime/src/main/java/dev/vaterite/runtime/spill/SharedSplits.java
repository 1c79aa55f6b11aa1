package dev.vaterite.runtime.spill;

import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Splits over something that is let go when the last of them closes, however long their pipeline is kept. */
public final class SharedSplits {
    private volatile @Nullable IntFunction<BatchCursor> opener;
    private @Nullable Runnable release;
    private int unfinished;

    private SharedSplits(int count, IntFunction<BatchCursor> opener, Runnable release) {
        this.unfinished = count;
        this.opener = opener;
        this.release = release;
    }

    /** A pipeline whose split {@code i} is {@code opener.apply(i)}. */
    public static Pipeline of(int count, IntFunction<BatchCursor> opener, Runnable release) {
        if (count == 0) {
            release.run();
        }
        SharedSplits shared = new SharedSplits(count, opener, release);
        return new Pipeline(IntStream.range(0, count)
                .<Split>mapToObj(index -> () -> shared.open(index))
                .toList());
    }

    private BatchCursor open(int index) {
        return Objects.requireNonNull(opener).apply(index).closing(this::finishOne);
    }

    private synchronized void finishOne() {
        if (--unfinished == 0) {
            Objects.requireNonNull(release).run();
            opener = null;
            release = null;
        }
    }
}
