package dev.vaterite.runtime.plan;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;

/** A tree of relational operators. Columns go by position; names are the SQL layer's business. */
public sealed interface Plan extends Serializable {
    /** A count that means all rows. */
    long UNLIMITED = Long.MAX_VALUE;

    List<DataType> types();

    List<Plan> inputs();

    /** An operator with one input. */
    sealed interface Unary extends Plan {
        Plan input();

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }

        @Override
        default List<DataType> types() {
            return input().types();
        }
    }

    /** An operator with none. */
    sealed interface Leaf extends Plan {
        @Override
        default List<Plan> inputs() {
            return List.of();
        }
    }

    private static List<DataType> concat(List<DataType> first, List<DataType> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    record Scan(TableSource source, ScanRequest request) implements Leaf {
        /** Whole columns, unfiltered: the optimiser pushes paths and filters in. */
        public static Scan of(TableSource source, List<Field> columns) {
            return new Scan(
                    source,
                    new ScanRequest(columns.stream().map(ScanColumn::whole).toList(), List.of()));
        }

        @Override
        public List<DataType> types() {
            return request.types();
        }
    }

    /** Rows of expressions that read no column. */
    record Values(List<DataType> types, List<List<Expr>> rows) implements Leaf {
        public static final Values ONE_ROW = new Values(List.of(), List.of(List.of()));
    }

    record Filter(Plan input, Expr condition) implements Unary {}

    record Project(Plan input, List<Expr> expressions) implements Unary {
        @Override
        public List<DataType> types() {
            return Exprs.types(expressions);
        }
    }

    /** Each input row once for each list of expressions, as grouping sets need. All lists have the same types. */
    record Expand(Plan input, List<List<Expr>> projections) implements Unary {
        @Override
        public List<DataType> types() {
            return Exprs.types(projections.get(0));
        }
    }

    /** The keys, then the aggregates. Without keys there is always one row. */
    record Aggregate(Plan input, List<Expr> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public List<DataType> types() {
            return concat(
                    Exprs.types(keys), calls.stream().map(AggregateCall::type).toList());
        }
    }

    /** The first {@code limit} rows in order. */
    record Sort(Plan input, List<SortKey> keys, long limit) implements Unary {}

    record Limit(Plan input, long offset, long count) implements Unary {}

    /** The input's one row, then a NULL; or if computing it fails on a value, NULLs and then the error, as text. */
    record Deferred(Plan input) implements Unary {
        @Override
        public List<DataType> types() {
            return concat(input.types(), List.of(DataType.VARCHAR));
        }
    }

    /**
     * The input's columns, then one for each call. Rows come out in any order.
     *
     * @param rankLimit where every call is ROW_NUMBER or RANK, rows whose first call is greater may be left out
     */
    record Window(Plan input, List<Expr> partition, List<SortKey> order, List<WindowCall> calls, long rankLimit)
            implements Unary {
        public Window(Plan input, List<Expr> partition, List<SortKey> order, List<WindowCall> calls) {
            this(input, partition, order, calls, UNLIMITED);
        }

        @Override
        public List<DataType> types() {
            return concat(input.types(), calls.stream().map(WindowCall::type).toList());
        }
    }

    /** The input's columns, then the function's. If {@code outer}, an input row that gives none is kept, with NULLs. */
    record Explode(Plan input, TableFunction function, List<Expr> arguments, boolean outer) implements Unary {
        public TableFunction.Bound bound() {
            return function.binder().bind(Exprs.describe(arguments));
        }

        @Override
        public List<DataType> types() {
            return concat(input.types(), Field.types(bound().columns()));
        }
    }

    /**
     * Rows match when all keys are equal and the condition is true. The optimiser finds the keys in the condition.
     *
     * @param condition over the left's columns and then the right's, whatever the kind
     */
    record Join(JoinKind kind, Plan left, Plan right, List<JoinKey> keys, Expr condition) implements Plan {
        @Override
        public List<DataType> types() {
            List<DataType> sides = concat(
                    kind.outputsLeft() ? left.types() : List.of(), kind.outputsRight() ? right.types() : List.of());
            return kind == JoinKind.MARK ? concat(sides, List.of(DataType.BOOLEAN)) : sides;
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }
    }

    /** UNION ALL of inputs that have the same types, in order. */
    record Union(List<Plan> inputs) implements Plan {
        @Override
        public List<DataType> types() {
            return inputs.get(0).types();
        }
    }

    /** The seed's rows, then the step's for as long as it gives any; without repeats if {@code distinct}. */
    record Recursion(String name, Plan seed, Plan step, boolean distinct) implements Plan {
        @Override
        public List<DataType> types() {
            return seed.types();
        }

        @Override
        public List<Plan> inputs() {
            return List.of(seed, step);
        }
    }

    /** Within the step of the recursion of this name, the rows of its last round. */
    record LastRound(String name, List<DataType> types) implements Leaf {}
}
