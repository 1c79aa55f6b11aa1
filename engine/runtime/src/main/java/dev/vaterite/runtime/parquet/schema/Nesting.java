package dev.vaterite.runtime.parquet.schema;

import org.apache.parquet.format.FieldRepetitionType;
import org.jspecify.annotations.Nullable;

/**
 * How the levels of any leaf below a node describe that node. A node has one slot for each row, or for each element of
 * the nearest list around it.
 *
 * @param repetition the highest repetition level that starts a new slot
 * @param slot the lowest definition level at which the slot exists
 * @param present the lowest definition level at which it is not NULL
 */
public record Nesting(int repetition, int slot, int present) {
    static final Nesting ROOT = new Nesting(0, 0, 0);

    Nesting child(@Nullable FieldRepetitionType kind) {
        if (kind == FieldRepetitionType.REPEATED) {
            return new Nesting(repetition + 1, present + 1, present + 1);
        }
        return kind == FieldRepetitionType.OPTIONAL ? new Nesting(repetition, slot, present + 1) : this;
    }

    public boolean isNullable() {
        return present > slot;
    }

    public boolean isRepeated() {
        return repetition > 0;
    }
}
