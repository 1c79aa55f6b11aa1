package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** States that have several parts travel as a ROW. */
final class States {
    private States() {}

    static DataType type(DataType... parts) {
        return DataType.row(IntStream.range(0, parts.length)
                .mapToObj(i -> new Field("part" + i, parts[i]))
                .toList());
    }

    static RowVector of(DataType type, int count, Vector... parts) {
        return new RowVector(type, count, List.of(parts), null);
    }

    static Vector part(Vector states, int index) {
        return states.asRows().member(index);
    }

    static long[] longs(Vector states, int index) {
        return part(states, index).asLongs().values();
    }

    static LongVector bigints(long[] values, int count) {
        return new LongVector(DataType.BIGINT, count, values, null);
    }

    /** Marks the counts that are zero; a Java null if none is. */
    static boolean @Nullable [] whereZero(long[] counts, int count) {
        boolean[] zero = new boolean[count];
        boolean any = false;
        for (int i = 0; i < count; i++) {
            zero[i] = counts[i] == 0;
            any |= zero[i];
        }
        return any ? zero : null;
    }
}
