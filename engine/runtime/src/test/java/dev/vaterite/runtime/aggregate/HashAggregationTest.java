package dev.vaterite.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.OperatorRun;
import dev.vaterite.runtime.spill.RandomRows;
import dev.vaterite.runtime.type.DataType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HashAggregationTest {
    @TempDir
    Path folder;

    private static AggregateCall call(
            String name, List<Expr> arguments, boolean distinct, Expr filter, SortKey... order) {
        return AggregateCall.of(Functions.BUILTIN.aggregate(name), arguments, distinct, filter, List.of(order));
    }

    @ParameterizedTest(name = "{0} rows, {1} values, {2} threads, {3} bytes")
    @CsvSource({
        "0, 1, 2, 100000000, false",
        "3000, 6, 1, 100000000, false",
        "3000, 40, 3, 100000000, false",
        "80000, 60000, 2, 900000000, false",
        "40000, 30000, 2, 1000000, true"
    })
    void groupsAsASortedMapDoes(int count, int distinct, int threads, long memory, boolean spills) {
        check(count, distinct, threads, memory, spills);
    }

    @Test
    @Tag("long")
    void spillsPartitionedRows() {
        check(250_000, 200_000, 2, 70_000_000, true);
    }

    private void check(int count, int distinct, int threads, long memory, boolean spills) {
        long spilled = 0;
        for (int seed = 0; seed < (count > 10_000 ? 1 : 12); seed++) {
            RandomRows random = new RandomRows(seed + count);
            int keyCount = count > 10_000 ? 2 + seed : seed % 4;
            List<DataType> types = new ArrayList<>(random.random()
                    .ints(keyCount + 1, 0, RandomRows.TYPES.size())
                    .mapToObj(RandomRows.TYPES::get)
                    .toList());
            types.addAll(List.of(DataType.BOOLEAN, DataType.BIGINT));
            List<List<Object>> rows = random.numberedRows(types, count, distinct);
            List<Expr> columns = Exprs.columns(types);
            List<Expr> value = List.of(columns.get(keyCount));
            Expr flag = columns.get(keyCount + 1);
            Expr number = columns.get(keyCount + 2);
            Expr always = Expr.Literal.TRUE;
            List<AggregateCall> calls = List.of(
                    call("count", List.of(), false, always),
                    call("count", value, true, always),
                    call("count", value, true, seed % 2 == 0 ? flag : always),
                    call("max", List.of(number), false, flag),
                    call("array_agg", List.of(number), false, always, new SortKey(number, true, false)));
            Plan plan = new Plan.Aggregate(
                    OperatorRun.scan(types, random.batches(types, rows)), columns.subList(0, keyCount), calls);
            OperatorRun run = OperatorRun.of(plan, threads, memory, folder);
            spilled += run.spilledBytes();

            Comparator<List<Object>> byKey = RandomRows.order(columns.subList(0, keyCount).stream()
                    .map(key -> new SortKey(key, false, false))
                    .toList());
            Map<List<Object>, List<List<Object>>> groups = new TreeMap<>(byKey);
            if (keyCount == 0) {
                groups.put(List.of(), new ArrayList<>());
            }
            rows.forEach(
                    row -> groups.computeIfAbsent(row, key -> new ArrayList<>()).add(row));
            assertThat(run.rows()).hasSize(groups.size());
            for (List<Object> result : run.rows()) {
                assertThat(result.subList(keyCount, result.size()))
                        .isEqualTo(expected(groups.remove(result), keyCount, seed % 2 == 0));
            }
        }
        assertThat(spilled > 0).isEqualTo(spills);
    }

    private static List<Object> expected(List<List<Object>> group, int value, boolean filterDistinct) {
        List<List<Object>> flagged = group.stream()
                .filter(row -> Boolean.TRUE.equals(row.get(value + 1)))
                .toList();
        List<Object> numbers = group.stream()
                .map(row -> row.get(value + 2))
                .sorted((a, b) -> RandomRows.compare(b, a))
                .toList();
        return Arrays.asList(
                (long) group.size(),
                distinct(group, value),
                distinct(filterDistinct ? flagged : group, value),
                flagged.isEmpty() ? null : flagged.get(flagged.size() - 1).get(value + 2),
                group.isEmpty() ? null : numbers);
    }

    private static long distinct(List<List<Object>> rows, int column) {
        Set<Object> values = new TreeSet<>(RandomRows::compare);
        rows.stream().map(row -> row.get(column)).filter(Objects::nonNull).forEach(values::add);
        return values.size();
    }
}
