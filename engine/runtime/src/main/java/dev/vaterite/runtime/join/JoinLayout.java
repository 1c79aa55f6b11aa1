package dev.vaterite.runtime.join;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** What a join keeps of each right row: its columns, and then the keys that are not among them. */
final class JoinLayout {
    private final Plan.Join plan;
    private final List<Expr> kept;
    private final int[] keyColumns;
    private final List<DataType> leftTypes;
    private final List<DataType> rightTypes;
    private final @Nullable Band band;

    JoinLayout(Plan.Join plan) {
        this.plan = plan;
        this.kept = new ArrayList<>(Exprs.columns(plan.right().types()));
        plan.keys().stream()
                .map(JoinKey::right)
                .distinct()
                .filter(key -> !kept.contains(key))
                .toList()
                .forEach(kept::add);
        this.keyColumns =
                plan.keys().stream().mapToInt(key -> kept.indexOf(key.right())).toArray();
        this.leftTypes = plan.left().types();
        this.rightTypes = plan.right().types();
        this.band = Band.of(plan);
    }

    Plan.Join plan() {
        return plan;
    }

    JoinKind kind() {
        return plan.kind();
    }

    @Nullable
    Band band() {
        return band;
    }

    /** What the left side may be told, given each key's values on the right, or null where they are not known. */
    List<KeyHint> hints(IntFunction<@Nullable KeySet> values) {
        List<KeyHint> hints = new ArrayList<>();
        for (int key = 0; key < keyColumns.length && !kind().keepsUnmatchedLeft(); key++) {
            Expr left = plan.keys().get(key).left();
            KeySet known = left.isVolatile() ? null : values.apply(key);
            if (known != null) {
                hints.add(new KeyHint(left, known));
            }
        }
        return hints;
    }

    /** Whether any of a key's first values is a NULL that equals other NULLs. */
    boolean matchesNull(int key, Vector values, int size) {
        return plan.keys().get(key).nullsMatch()
                && Selection.where(values.nulls(), true, size).count() > 0;
    }

    List<DataType> leftTypes() {
        return leftTypes;
    }

    List<DataType> rightTypes() {
        return rightTypes;
    }

    List<DataType> keptTypes() {
        return Exprs.types(kept);
    }

    List<Expr> leftKeys() {
        return plan.keys().stream().map(JoinKey::left).toList();
    }

    Vector[] rightKeys(Batch keptRows) {
        Vector[] keys = new Vector[keyColumns.length];
        Arrays.setAll(keys, key -> keptRows.column(keyColumns[key]));
        return keys;
    }

    /** Turns right rows into kept rows, leaving out those that can have no effect. */
    BatchCursor keep(BatchCursor right, QueryContext context) {
        Projection computed = new Projection(kept.subList(rightTypes.size(), kept.size()), context);
        return right.flatMap(computed::append).map(rows -> {
            boolean[] unmatchable = kind().keepsUnmatchedRight() ? null : unmatchable(rightKeys(rows), rows.size());
            return rows.narrow(Selection.where(unmatchable, false, rows.size()));
        });
    }

    /** The rows of either side that have a NULL in a key where NULL equals nothing. */
    boolean @Nullable [] unmatchable(Vector[] keys, int size) {
        boolean[] nulls = null;
        for (int key = 0; key < keys.length; key++) {
            if (!plan.keys().get(key).nullsMatch()) {
                nulls = Nulls.either(nulls, keys[key].nulls(), size);
            }
        }
        return nulls;
    }
}
