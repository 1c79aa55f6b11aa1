package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.library.define.Signature;
import dev.vaterite.runtime.library.define.Slice;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ArrayLengths;
import java.io.Serializable;
import java.util.Arrays;

/** Gives each row an array of strings that are slices of its first argument. */
final class SliceLists implements Kernel {
    static final DataType TYPE = DataType.array(DataType.VARCHAR);

    /** Adds one row's slices. */
    @FunctionalInterface
    interface Body extends Serializable {
        void list(Call call, SliceLists slices);
    }

    /** Gives, for each row, a slice of the list. */
    private final Kernel ranges;

    private int[] offsets = {};
    private int[] lengths = {};
    private int count;

    private SliceLists(Body body, QueryContext context) {
        ranges = RowKernels.ofLongs(DataType.BIGINT, context, call -> {
            int first = count;
            body.list(call, this);
            return Slice.of(first, count);
        });
    }

    static Signature.KernelBody of(Body body) {
        return context -> new SliceLists(body, context);
    }

    void add(int start, int end) {
        if (count == offsets.length) {
            offsets = Arrays.copyOf(offsets, ArrayLengths.grown(count, count + 1L, Long.BYTES));
            lengths = Arrays.copyOf(lengths, offsets.length);
        }
        offsets[count] = start;
        lengths[count++] = end - start;
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        offsets = new int[Math.min(count + count / 8, 1 << 18)];
        lengths = new int[offsets.length];
        count = 0;
        LongVector rows = ranges.apply(arguments, size).asLongs();
        int[] firsts = new int[size];
        int[] counts = new int[size];
        for (int row = 0; row < size; row++) {
            firsts[row] = Slice.start(rows.values()[row]);
            counts[row] = Slice.length(rows.values()[row]);
        }
        Vector strings =
                new BytesVector(DataType.VARCHAR, count, arguments[0].asBytes().data(), offsets, lengths, null);
        return new ArrayVector(TYPE, size, firsts, counts, strings, rows.nulls());
    }
}
