package dev.vaterite.runtime.pipeline;

import dev.vaterite.runtime.vector.BatchCursor;

/** A part of a pipeline that one thread reads: a row group, a range of a file, a partition of a hash table. */
@FunctionalInterface
public interface Split {
    /** Called at most once. A split holds no file open until then. */
    BatchCursor open();
}
