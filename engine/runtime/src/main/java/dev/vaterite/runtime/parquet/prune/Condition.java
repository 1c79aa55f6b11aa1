package dev.vaterite.runtime.parquet.prune;

import java.util.List;
import java.util.function.Function;

/** A filter, as far as statistics can decide it. */
sealed interface Condition {
    /** Finds the rows that one test does not rule out. */
    interface Judge {
        RowRanges candidates(Test test);
    }

    RowRanges candidates(Judge judge);

    /** An AND or an OR of one condition or more. */
    record Junction(boolean isAnd, List<Condition> operands) implements Condition {
        @Override
        public RowRanges candidates(Judge judge) {
            RowRanges rows = operands.get(0).candidates(judge);
            for (Condition operand : operands.subList(1, operands.size())) {
                rows = isAnd ? rows.intersect(operand.candidates(judge)) : rows.unite(operand.candidates(judge));
            }
            return rows;
        }
    }

    /** @param excluded marks the zones in which no row can pass */
    record Test(Subject subject, Function<Zones, boolean[]> excluded) implements Condition {
        @Override
        public RowRanges candidates(Judge judge) {
            return judge.candidates(this);
        }
    }
}
