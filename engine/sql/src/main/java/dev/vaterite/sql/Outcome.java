package dev.vaterite.sql;

import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.BatchCursor;
import java.util.List;

/** What a statement gives. */
public sealed interface Outcome {
    /** The cursor's batches are owned, not borrowed. It ends at the latest when its query context closes. */
    record Rows(List<Field> columns, BatchCursor cursor) implements Outcome {}

    /** The rows that COPY wrote, or 0 for a statement that writes none. */
    record Count(long rows) implements Outcome {}
}
