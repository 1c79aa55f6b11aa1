package dev.vaterite.runtime.operator;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Joins each row of a batch to the rows that a table function gives for it, in order. */
final class Explosion implements Function<Batch, BatchCursor> {
    private final Projection arguments;
    private final TableFunction.Expander expander;
    private final List<DataType> added;
    private final boolean outer;
    private final QueryContext context;

    Explosion(Plan.Explode plan, QueryContext context) {
        TableFunction.Bound bound = plan.bound();
        this.arguments = new Projection(plan.arguments(), context);
        this.expander = bound.newExpander().apply(context);
        this.added = Field.types(bound.columns());
        this.outer = plan.outer() || plan.function().outer();
        this.context = context;
    }

    @Override
    public BatchCursor apply(Batch input) {
        int width = input.width();
        return arguments.append(input).flatMap(both -> {
            Vector[] values = new Vector[both.width() - width];
            Arrays.setAll(values, argument -> both.column(width + argument));
            return new Rows(both.firstColumns(width), expander.expand(values, both.size()));
        });
    }

    private final class Rows implements BatchCursor {
        private final Batch input;
        private final Iterator<TableFunction.Expansion> expansions;
        private int firstUnseen;

        Rows(Batch input, Iterator<TableFunction.Expansion> expansions) {
            this.input = input;
            this.expansions = expansions;
        }

        @Override
        public @Nullable Batch next() {
            while (expansions.hasNext()) {
                context.checkCancelled();
                TableFunction.Expansion expansion = expansions.next();
                int size = expansion.rows().size();
                if (size > 0) {
                    return outer
                            ? withChildless(expansion)
                            : input.gather(expansion.parents(), size).beside(expansion.rows());
                }
            }
            int childless = input.size() - firstUnseen;
            if (!outer || childless == 0) {
                return null;
            }
            Batch last = input.slice(firstUnseen, childless).beside(Batch.ofNulls(added, childless));
            firstUnseen = input.size();
            return last;
        }

        private Batch withChildless(TableFunction.Expansion expansion) {
            Batch rows = expansion.rows();
            int[] parents = new int[rows.size() + input.size() - firstUnseen];
            int[] children = new int[parents.length];
            int count = 0;
            for (int child = 0; child < rows.size(); child++) {
                int parent = expansion.parents()[child];
                for (; firstUnseen < parent; firstUnseen++) {
                    parents[count] = firstUnseen;
                    children[count++] = -1;
                }
                firstUnseen = parent + 1;
                parents[count] = parent;
                children[count++] = child;
            }
            int size = count;
            Batch padded = Batch.lazy(
                    size,
                    rows.width(),
                    (column, wanted) ->
                            rows.column(column).gatherOrNull(children, size).gather(wanted));
            return input.gather(parents, size).beside(padded);
        }
    }
}
