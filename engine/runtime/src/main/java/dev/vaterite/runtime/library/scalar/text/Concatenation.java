package dev.vaterite.runtime.library.scalar.text;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.cast.TypeRules;
import dev.vaterite.runtime.library.define.Call;
import dev.vaterite.runtime.library.define.RowKernels;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Joins strings end to end. */
final class Concatenation {
    private Concatenation() {}

    /** The body of {@code ||} and {@code concat}. */
    static void all(Call call, ByteSink out) {
        long length = 0;
        for (int i = 0; i < call.count(); i++) {
            length += call.length(i);
            RowKernels.checkSize(length);
            call.copy(i, out);
        }
    }

    /** Binaries are joined as binaries only if there is nothing else. */
    static ScalarFunction.@Nullable Bound bindBinaries(Arguments arguments) {
        DataType type = DataType.VARBINARY;
        return !type.equals(TypeRules.find(arguments.types()))
                ? null
                : new ScalarFunction.Bound(
                        Collections.nCopies(arguments.count(), type),
                        type,
                        context -> RowKernels.ofBytes(type, context, Concatenation::all));
    }

    /** The body of {@code concat_ws}, which passes over NULLs. */
    static Vector separated(Vector[] arguments, int size) {
        BytesVectorBuilder results = new BytesVectorBuilder(DataType.VARCHAR, size);
        ByteSink out = new ByteSink();
        for (int row = 0; row < size; row++) {
            out.clear();
            boolean first = true;
            for (int i = 1; i < arguments.length; i++) {
                if (!arguments[i].isNull(row)) {
                    if (!first) {
                        append(arguments[0].asBytes(), row, out);
                    }
                    append(arguments[i].asBytes(), row, out);
                    first = false;
                }
            }
            results.appendBytes(out.bytes(), 0, out.size());
        }
        return results.build().nullWhere(arguments[0].nulls());
    }

    private static void append(BytesVector strings, int row, ByteSink out) {
        RowKernels.checkSize((long) out.size() + strings.lengths()[row]);
        out.append(strings.data(), strings.offsets()[row], strings.lengths()[row]);
    }

    static void repeat(Call call, ByteSink out) {
        int count = call.length(0) == 0 ? 0 : call.getInt(1);
        RowKernels.checkSize((long) count * call.length(0));
        out.reserve(Math.max(0, count * (long) call.length(0)));
        for (int i = 0; i < count; i++) {
            call.copy(0, out);
        }
    }

    static void pad(Call call, boolean before, ByteSink out) {
        long length = call.getInt(1);
        RowKernels.checkSize(length);
        byte[] padding = call.count() > 2 ? call.bytes(2) : new byte[] {' '};
        if (!before) {
            Substrings.append(call, 0, length, out);
        }
        int position = 0;
        for (long missing = padding.length == 0 ? 0 : length - Substrings.length(call, 0); missing > 0; missing--) {
            int next = CodePoints.next(padding, position, padding.length);
            out.append(padding, position, next - position);
            position = next % padding.length;
        }
        if (before) {
            Substrings.append(call, 0, length, out);
        }
    }
}
