package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Gather;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Folds fixed-width values with an operation that has an identity, so that a state is just the result so far. */
final class LongFold extends GrowingAccumulator {
    enum Operation {
        MIN(Long.MAX_VALUE),
        MAX(Long.MIN_VALUE),
        AND(-1),
        OR(0),
        XOR(0);

        private final long identity;

        Operation(long identity) {
            this.identity = identity;
        }
    }

    private final DataType type;
    private final Operation operation;
    private long[] folded = {};
    private boolean[] empty = {};

    LongFold(DataType type, Operation operation) {
        this.type = type;
        this.operation = operation;
    }

    @Override
    void resize(int capacity) {
        int before = folded.length;
        folded = Arrays.copyOf(folded, capacity);
        empty = Arrays.copyOf(empty, capacity);
        Arrays.fill(folded, before, capacity, operation.identity);
        Arrays.fill(empty, before, capacity, true);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        merge(groups, arguments[0], size);
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        FlatVector input = states.flat();
        long[] values = OrderedLongs.of(input);
        boolean[] nulls = input.nulls();
        if (operation == Operation.MIN || operation == Operation.MAX) {
            addExtremes(groups, values, nulls, size);
            return;
        }
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                int group = groups[row];
                folded[group] = switch (operation) {
                    case AND -> folded[group] & values[row];
                    case OR -> folded[group] | values[row];
                    default -> folded[group] ^ values[row];
                };
                empty[group] = false;
            }
        }
    }

    /** Complementing reverses the order, so one loop serves both. A row that is no improvement stores nothing. */
    private void addExtremes(int[] groups, long[] values, boolean @Nullable [] nulls, int size) {
        long flip = operation == Operation.MAX ? -1 : 0;
        for (int row = 0; row < size; row++) {
            int group = groups[row];
            if ((nulls == null || !nulls[row]) && (values[row] ^ flip) <= (folded[group] ^ flip)) {
                folded[group] = values[row];
                empty[group] = false;
            }
        }
    }

    @Override
    public void addToFirst(Vector[] arguments, int size) {
        if (operation != Operation.MIN && operation != Operation.MAX) {
            add(new int[size], arguments, size);
            return;
        }
        FlatVector input = arguments[0].flat();
        long[] values = OrderedLongs.of(input);
        boolean[] nulls = input.nulls();
        long flip = operation == Operation.MAX ? -1 : 0;
        long least = folded[0] ^ flip;
        boolean none = empty[0];
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                least = Math.min(least, values[row] ^ flip);
                none = false;
            }
        }
        folded[0] = least ^ flip;
        empty[0] = none;
    }

    @Override
    public Vector states(int[] groups, int count) {
        return results(groups, count);
    }

    @Override
    public Vector results(int[] groups, int count) {
        return OrderedLongs.toVector(type, Gather.longs(folded, groups, count), Gather.booleans(empty, groups, count));
    }

    @Override
    public long retainedBytes() {
        return 9L * folded.length;
    }
}
