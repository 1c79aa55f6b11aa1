package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The rows of one batch that do not convert: an error that names the first, or NULLs if the cast is lenient. */
final class Failures {
    private final Vector input;
    private final Target target;
    private final boolean @Nullable [] inputNulls;
    private boolean @Nullable [] nulls;

    Failures(Vector input, Target target) {
        this.input = input;
        this.target = target;
        this.inputNulls = input.nulls();
        this.nulls = inputNulls;
    }

    boolean isNull(int row) {
        return inputNulls != null && inputNulls[row];
    }

    /** The mask of the result. */
    boolean @Nullable [] nulls() {
        return nulls;
    }

    void overflow(int row) {
        add(row, ErrorCode.NUMERIC_OVERFLOW);
    }

    void invalid(int row) {
        add(row, TypeRules.isDateTime(target.type()) ? ErrorCode.INVALID_DATETIME : ErrorCode.INVALID_CAST);
    }

    private void add(int row, ErrorCode code) {
        if (isNull(row)) {
            return;
        }
        if (!target.lenient()) {
            throw new VateriteException(
                    code,
                    "cannot cast " + Casts.describe(input, row, target.context()) + " to " + target.type()
                            + (code == ErrorCode.NUMERIC_OVERFLOW ? ": it would overflow" : ""));
        }
        if (nulls == null || nulls == inputNulls) {
            nulls = inputNulls == null ? new boolean[input.size()] : Arrays.copyOf(inputNulls, input.size());
        }
        nulls[row] = true;
    }

    /** The result when no row converts. */
    static Vector all(Vector input, Target target) {
        Failures failures = new Failures(input, target);
        for (int row = 0; row < input.size(); row++) {
            failures.invalid(row);
        }
        return ConstantVector.ofNull(target.type(), input.size());
    }
}
