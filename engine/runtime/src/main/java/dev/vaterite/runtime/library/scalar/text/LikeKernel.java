package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** LIKE and ILIKE. A pattern is compiled again only when it changes. */
final class LikeKernel implements Kernel {
    private final boolean ignoreCase;
    private final Kernel rowByRow;
    private List<String> source = List.of();
    private @Nullable LikePattern compiled;

    LikeKernel(boolean ignoreCase, QueryContext context) {
        this.ignoreCase = ignoreCase;
        this.rowByRow = RowKernels.ofBooleans(
                context,
                call -> pattern(call.string(1), call.count() > 2 ? call.string(2) : "")
                        .matches(call.data(0), call.start(0), call.end(0)));
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        String text = constant(arguments[1]);
        String escape = arguments.length > 2 ? constant(arguments[2]) : "";
        if (text == null || escape == null) {
            return rowByRow.apply(arguments, size);
        }
        LikePattern pattern = pattern(text, escape);
        BytesVector strings = arguments[0].asBytes();
        byte[] data = strings.data();
        int[] offsets = strings.offsets();
        int[] lengths = strings.lengths();
        boolean[] results = new boolean[size];
        for (int row = 0; row < size; row++) {
            results[row] = !strings.isNull(row) && pattern.matches(data, offsets[row], offsets[row] + lengths[row]);
        }
        return new BooleanVector(size, results, strings.nulls());
    }

    private static @Nullable String constant(Vector argument) {
        return argument instanceof ConstantVector constant ? (String) JavaValues.get(constant.value(), 0) : null;
    }

    private LikePattern pattern(String text, String escape) {
        List<String> wanted = List.of(text, escape);
        if (compiled == null || !wanted.equals(source)) {
            compiled = new LikePattern(text, LikePattern.escape(escape), ignoreCase);
            source = wanted;
        }
        return compiled;
    }
}
