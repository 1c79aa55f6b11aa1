package dev.vaterite.differential;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression may read.
 *
 * @param outer the columns of the queries around this one
 * @param nesting how many more levels of sub-queries it may hold
 */
record Scope(List<Value> local, List<Value> outer, int nesting) {
    record Value(String sql, Sort sort) {
        boolean isColumn() {
            return sql.matches("\\w+\\.\\w+");
        }
    }

    /** For the places where one engine or the other refuses sub-queries and outer columns. */
    Scope plain() {
        return new Scope(local, List.of(), 0);
    }

    Scope with(List<Value> values) {
        return new Scope(values, outer, nesting);
    }

    /** The scope that a sub-query starts from. */
    Scope inner() {
        return new Scope(
                List.of(),
                Stream.concat(local.stream().filter(Value::isColumn), outer.stream())
                        .toList(),
                nesting - 1);
    }

    static List<Value> only(Sort sort, List<Value> values) {
        return values.stream().filter(value -> value.sort() == sort).toList();
    }
}
