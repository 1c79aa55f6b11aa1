package dev.vaterite.runtime.join;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;

/** The least and greatest value of a key that is stored as longs. */
record KeyRange(long min, long max) {
    static final KeyRange EMPTY = new KeyRange(Long.MAX_VALUE, Long.MIN_VALUE);

    static KeyRange of(Vector key) {
        LongVector longs = key.asLongs();
        long[] values = longs.values();
        long min = EMPTY.min;
        long max = EMPTY.max;
        for (int row = 0; row < longs.size(); row++) {
            if (!longs.isNull(row)) {
                min = Math.min(min, values[row]);
                max = Math.max(max, values[row]);
            }
        }
        return new KeyRange(min, max);
    }

    boolean isEmpty() {
        return min > max;
    }

    KeyRange union(KeyRange other) {
        return new KeyRange(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** Conditions that hold where an expression is within the range, unless that is empty. */
    List<Expr> conditions(Expr key) {
        return isEmpty() ? List.of() : List.of(compare(key, ">=", min), compare(key, "<=", max));
    }

    private static Expr compare(Expr key, String operator, long bound) {
        Expr literal = new Expr.Literal(JavaValues.ofLong(key.type(), bound), key.type());
        return Exprs.call(Functions.BUILTIN.scalar(operator), List.of(key, literal));
    }
}
