package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The expressions of a join graph that equal each other, directly or through others. Each is over one table. */
final class EqualSets {
    private final List<EqualSet> sets = new ArrayList<>();

    private static final class EqualSet {
        final Map<Expr, Integer> tableOf = new LinkedHashMap<>();
        final BitSet tables = new BitSet();

        /** Files say little about distinct values, so the smallest table is taken to hold each value once. */
        double values = Double.POSITIVE_INFINITY;

        boolean spans(BitSet left, BitSet right) {
            return tables.intersects(left) && tables.intersects(right);
        }

        Stream<Expr> members(IntPredicate table) {
            return tableOf.entrySet().stream()
                    .filter(member -> table.test(member.getValue()))
                    .map(Map.Entry::getKey);
        }
    }

    void add(Expr left, int leftTable, Expr right, int rightTable) {
        EqualSet merged = new EqualSet();
        for (Iterator<EqualSet> all = sets.iterator(); all.hasNext(); ) {
            EqualSet set = all.next();
            if (set.tableOf.containsKey(left) || set.tableOf.containsKey(right)) {
                merged.tableOf.putAll(set.tableOf);
                all.remove();
            }
        }
        merged.tableOf.put(left, leftTable);
        merged.tableOf.put(right, rightTable);
        merged.tableOf.values().forEach(merged.tables::set);
        sets.add(merged);
    }

    void limitValues(int table, double rows) {
        sets.stream().filter(set -> set.tables.get(table)).forEach(set -> set.values = Math.min(set.values, rows));
    }

    /** The equalities among one table's own expressions. */
    List<Expr> within(int table) {
        List<Expr> equalities = new ArrayList<>();
        for (EqualSet set : sets) {
            List<Expr> members = set.members(owner -> owner == table).toList();
            members.stream().skip(1).forEach(member -> equalities.add(Conditions.call("=", members.get(0), member)));
        }
        return equalities;
    }

    /** The equalities that join two groups of tables, within each of which all equalities already hold. */
    List<Expr> between(BitSet left, BitSet right) {
        return sets.stream()
                .filter(set -> set.spans(left, right))
                .map(set -> Conditions.call(
                        "=",
                        set.members(left::get).findFirst().orElseThrow(),
                        set.members(right::get).findFirst().orElseThrow()))
                .toList();
    }

    boolean connects(BitSet left, BitSet right) {
        for (EqualSet set : sets) {
            if (set.spans(left, right)) {
                return true;
            }
        }
        return false;
    }

    /** How many values the key between two groups takes. A key of several columns takes no more than a table has rows. */
    double combinations(BitSet left, BitSet right, double tableRows) {
        double product = 1;
        double most = 1;
        for (EqualSet set : sets) {
            if (set.spans(left, right)) {
                product *= set.values;
                most = Math.max(most, set.values);
            }
        }
        return Math.max(most, Math.min(product, tableRows));
    }
}
