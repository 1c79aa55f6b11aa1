package dev.vaterite.runtime.join;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.JoinKey;
import dev.vaterite.runtime.plan.JoinKind;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.OperatorRun;
import dev.vaterite.runtime.spill.RandomRows;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each side's columns are two keys, a value for the condition, and the row's number. */
class HashJoinTest {
    private static final int WIDTH = 4;
    private static final Expr LESS = Exprs.call(
            Functions.BUILTIN.scalar("<"),
            List.of(new Expr.Column(2, DataType.INTEGER), new Expr.Column(WIDTH + 2, DataType.INTEGER)));

    @TempDir
    Path folder;

    private record Shape(
            DataType key,
            int keys,
            boolean nullsMatch,
            boolean conditional,
            int leftRows,
            int rightRows,
            int distinct) {
        List<DataType> types() {
            return List.of(key, DataType.BOOLEAN, DataType.INTEGER, DataType.BIGINT);
        }
    }

    @ParameterizedTest
    @EnumSource
    void agreesWithJavaForEveryTypeOfKey(JoinKind kind) {
        long spilled = 0;
        for (int i = 0; i < 9; i++) {
            RandomRows source = new RandomRows(kind.ordinal() * 100L + i);
            Random random = source.random();
            DataType key = i < 8 ? RandomRows.TYPES.get(i) : DataType.INTEGER;
            boolean nullsMatch = i < 8 && random.nextBoolean();
            int leftRows = i == 0
                            || nullsMatch
                            || key.is(Kind.VARIANT)
                            || key.is(Kind.DOUBLE)
                            || key.kind().isNested()
                    ? 20
                    : 300;
            spilled += check(
                    kind,
                    new Shape(
                            key,
                            i < 8 ? 1 + random.nextInt(2) : 1,
                            nullsMatch,
                            random.nextBoolean(),
                            leftRows,
                            2000,
                            500),
                    source);
        }
        assertThat(spilled).isPositive();
    }

    @ParameterizedTest
    @EnumSource
    void joinsWithoutKeysAndOnOneHugeKey(JoinKind kind) {
        RandomRows source = new RandomRows(kind.ordinal());
        for (boolean conditional : new boolean[] {false, true}) {
            assertThat(check(kind, new Shape(DataType.BIGINT, 0, false, conditional, 4, 5000, 300), source))
                    .isPositive();
            assertThat(check(kind, new Shape(DataType.BIGINT, 1, true, conditional, 8, 5000, 2), source))
                    .isPositive();
        }
    }

    @ParameterizedTest
    @EnumSource
    void joinsEmptyAndTinySides(JoinKind kind) {
        RandomRows source = new RandomRows(kind.ordinal());
        for (int i = 0; i < 36; i++) {
            check(kind, new Shape(DataType.INTEGER, i / 9 % 2, false, i >= 18, i % 3, i / 3 % 3, 2), source);
        }
    }

    @ParameterizedTest
    @EnumSource
    void joinsOnUniqueKeys(JoinKind kind) {
        RandomRows source = new RandomRows(kind.ordinal());
        for (long spacing : new long[] {1, 100, 1L << 50}) {
            Shape shape = new Shape(DataType.BIGINT, 1, false, (kind.ordinal() + spacing) % 3 == 0, 0, 0, 0);
            List<List<Object>> left = source.numberedRows(shape.types(), 5000, 50);
            List<List<Object>> right = source.numberedRows(shape.types(), 3000, 50);
            left.forEach(row ->
                    row.set(0, row.get(0) == null ? null : (source.random().nextInt(4000) - 2000) * spacing));
            right.forEach(row -> row.set(0, ((Long) row.get(3) - 1500) * spacing));
            right.get(7).set(0, null);
            check(kind, shape, left, right, source);
        }
    }

    @Test
    void leavesTheLeftUnreadWhenTheRightIsEmpty() {
        Plan empty = OperatorRun.scan(List.of(DataType.BIGINT), List.of());
        try (QueryContext context = OperatorRun.context(1, OperatorRun.AMPLE, folder)) {
            Pipeline joined = HashJoin.run(
                    new Plan.Join(JoinKind.INNER, empty, empty, List.of(), Expr.Literal.TRUE),
                    hints -> {
                        throw new AssertionError("started the left side");
                    },
                    new Pipeline(List.of()),
                    context);
            assertThat(joined.splits()).isEmpty();
        }
    }

    private long check(JoinKind kind, Shape shape, RandomRows source) {
        List<List<Object>> all = source.numberedRows(shape.types(), shape.leftRows + shape.rightRows, shape.distinct);
        return check(kind, shape, all.subList(0, shape.leftRows), all.subList(shape.leftRows, all.size()), source);
    }

    private long check(
            JoinKind kind, Shape shape, List<List<Object>> left, List<List<Object>> right, RandomRows source) {
        List<DataType> types = shape.types();
        // The right key is computed, so that it is kept in a column of its own.
        List<JoinKey> keys = Exprs.columns(types).stream()
                .limit(shape.keys)
                .map(column -> new JoinKey(
                        column,
                        shape.conditional ? column : new Expr.Coalesce(List.of(column, column)),
                        shape.nullsMatch))
                .toList();
        Plan plan = new Plan.Join(
                kind,
                OperatorRun.scan(types, source.batches(types, left)),
                OperatorRun.scan(types, source.batches(types, right)),
                keys,
                shape.conditional ? LESS : Expr.Literal.TRUE);
        List<List<Object>> expected = byNumbers(expected(kind, shape, left, right));
        long spilled = 0;
        for (long memory : new long[] {OperatorRun.AMPLE, OperatorRun.TINY}) {
            OperatorRun run = OperatorRun.of(plan, 1 + source.random().nextInt(4), memory, folder);
            OperatorRun.assertSameRows(byNumbers(run.rows()), expected, shape + " in " + memory);
            spilled += run.spilledBytes();
        }
        return spilled;
    }

    private static List<List<Object>> expected(
            JoinKind kind, Shape shape, List<List<Object>> left, List<List<Object>> right) {
        Map<List<Object>, List<List<Object>>> byKey = new TreeMap<>(RandomRows::compare);
        right.stream()
                .filter(row -> shape.nullsMatch || !row.subList(0, shape.keys).contains(null))
                .forEach(row -> byKey.computeIfAbsent(row.subList(0, shape.keys), key -> new ArrayList<>())
                        .add(row));
        List<Object> nulls = Collections.nCopies(WIDTH, null);
        Set<Object> matched = new HashSet<>();
        List<List<Object>> rows = new ArrayList<>();
        for (List<Object> row : left) {
            List<List<Object>> matches = byKey.getOrDefault(row.subList(0, shape.keys), List.of()).stream()
                    .filter(other -> !shape.conditional
                            || (row.get(2) instanceof Long low && other.get(2) instanceof Long high && low < high))
                    .toList();
            matches.forEach(other -> matched.add(other.get(3)));
            rows.addAll(
                    switch (kind) {
                        case INNER, RIGHT ->
                            matches.stream().map(other -> beside(row, other)).toList();
                        case LEFT, FULL ->
                            (matches.isEmpty() ? List.of(nulls) : matches)
                                    .stream().map(other -> beside(row, other)).toList();
                        case SEMI, ANTI -> matches.isEmpty() == (kind == JoinKind.ANTI) ? List.of(row) : List.of();
                        case MARK -> List.of(beside(row, List.of(!matches.isEmpty())));
                        case RIGHT_SEMI, RIGHT_ANTI -> List.of();
                    });
        }
        for (List<Object> row : right) {
            if (matched.contains(row.get(3)) ? kind == JoinKind.RIGHT_SEMI : kind == JoinKind.RIGHT_ANTI) {
                rows.add(row);
            } else if (!matched.contains(row.get(3)) && (kind == JoinKind.RIGHT || kind == JoinKind.FULL)) {
                rows.add(beside(nulls, row));
            }
        }
        return rows;
    }

    private static List<Object> beside(List<Object> left, List<Object> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }

    private static List<List<Object>> byNumbers(List<List<Object>> rows) {
        return rows.stream()
                .sorted(Comparator.<List<Object>, Object>comparing(row -> row.get(3), RandomRows::compare)
                        .thenComparing(row -> row.get(row.size() - 1), RandomRows::compare))
                .toList();
    }
}
