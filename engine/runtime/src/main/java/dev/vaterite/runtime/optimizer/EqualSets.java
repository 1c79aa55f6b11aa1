package dev.vaterite.runtime.optimizer;

import dev.vaterite.runtime.plan.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/** The expressions of a join graph that equal each other, directly or through others. Each is over one table. */
final class EqualSets {
    private final List<EqualSet> sets = new ArrayList<>();

    private static final class EqualSet {
        final Map<Expr, Integer> tableOf = new LinkedHashMap<>();
        final BitSet tables = new BitSet();

        Spread values = Spread.ofRows(1);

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

    /** Works out how many values each set takes, once all are complete. */
    void measure(Function<Expr, Spread> spread) {
        sets.forEach(set -> set.values =
                set.tableOf.keySet().stream().map(spread).reduce(Spread::meet).orElseThrow());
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

    /** The values of each key between two groups, in a list that the caller may change. */
    List<Spread> spreads(BitSet left, BitSet right) {
        List<Spread> spreads = new ArrayList<>();
        for (EqualSet set : sets) {
            if (set.spans(left, right)) {
                spreads.add(set.values);
            }
        }
        return spreads;
    }
}
