package dev.vaterite.runtime.window;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.plan.WindowCall.Bound;
import dev.vaterite.runtime.plan.WindowCall.Edge;
import dev.vaterite.runtime.plan.WindowCall.Frame;
import dev.vaterite.runtime.plan.WindowCall.Positional;
import dev.vaterite.runtime.spill.OperatorRun;
import dev.vaterite.runtime.spill.RandomRows;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.testing.DuckDb;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds windows to DuckDB's answers. There, the row's number breaks the ties that here keep the input's order. */
class WindowingTest {
    private static final List<DataType> TYPES = List.of(
            DataType.BIGINT, DataType.VARCHAR, DataType.BIGINT, DataType.BIGINT, DataType.VARCHAR, DataType.BOOLEAN);
    private static final List<Expr> COLUMNS = Exprs.columns(TYPES);
    private static final Expr PART = COLUMNS.get(1);
    private static final Expr KEY = COLUMNS.get(2);
    private static final Expr X = COLUMNS.get(3);
    private static final Expr TEXT = COLUMNS.get(4);
    private static final Expr FLAG = COLUMNS.get(5);
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    @TempDir
    Path folder;

    private DuckDb duckDb;
    private Plan input;
    private SortKey order;
    private final Map<String, WindowCall> calls = new LinkedHashMap<>();

    @BeforeEach
    void connect() throws SQLException {
        duckDb = new DuckDb();
    }

    @AfterEach
    void disconnect() throws SQLException {
        duckDb.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 700})
    void positionalFunctions(int partitions) throws SQLException {
        load(partitions == 1 ? 17_000 : 5000, partitions);
        for (Positional function :
                List.of(Positional.RANK, Positional.DENSE_RANK, Positional.PERCENT_RANK, Positional.CUME_DIST)) {
            calls.put(
                    function + "() " + over(false, ""),
                    new WindowCall.Position(function, List.of(), false, Frame.DEFAULT));
        }
        calls.put(
                "row_number() " + over(true, ""),
                new WindowCall.Position(Positional.ROW_NUMBER, List.of(), false, Frame.DEFAULT));
        calls.put(
                "ntile(7) " + over(true, ""),
                new WindowCall.Position(Positional.NTILE, List.of(number(7)), false, Frame.DEFAULT));
        for (boolean ignore : new boolean[] {false, true}) {
            String nulls = ignore ? " IGNORE NULLS) " : ") ";
            calls.put(
                    "lag(s" + nulls + over(true, ""),
                    new WindowCall.Position(Positional.LAG, List.of(TEXT), ignore, Frame.DEFAULT));
            calls.put(
                    "lead(x, 70, id" + nulls + over(true, ""),
                    new WindowCall.Position(
                            Positional.LEAD, List.of(X, number(70), COLUMNS.get(0)), ignore, Frame.DEFAULT));
            for (int[] ends : new int[][] {{-UNBOUNDED, 0}, {-3, 2}, {2, UNBOUNDED}, {-1, -2}}) {
                Frame frame = frame(true, ends[0], ends[1]);
                String over = nulls + over(true, text(true, ends[0], ends[1]));
                calls.put(
                        "first_value(s" + over,
                        new WindowCall.Position(Positional.FIRST_VALUE, List.of(TEXT), ignore, frame));
                calls.put(
                        "last_value(x" + over,
                        new WindowCall.Position(Positional.LAST_VALUE, List.of(X), ignore, frame));
                calls.put(
                        "nth_value(x, 3" + over,
                        new WindowCall.Position(Positional.NTH_VALUE, List.of(X, number(3)), ignore, frame));
            }
        }
        calls.put(
                "lag(id, x) " + over(true, ""),
                new WindowCall.Position(Positional.LAG, List.of(COLUMNS.get(0), X), false, Frame.DEFAULT));
        check(Plan.UNLIMITED, "");
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(ints = {1, 2, 700})
    void aggregatesOverFramesOfManyRows(int partitions) throws SQLException {
        checkAggregates(20_000, partitions, call -> true);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 200})
    void aggregatesOverFrames(int partitions) throws SQLException {
        Random random = new Random(partitions);
        checkAggregates(5000, partitions, call -> random.nextInt(3) == 0);
    }

    private void checkAggregates(int size, int partitions, Predicate<String> chosen) throws SQLException {
        load(size, partitions);
        int[][] frames = {
            {-UNBOUNDED, 0},
            {-UNBOUNDED, UNBOUNDED},
            {-UNBOUNDED, -2},
            {-UNBOUNDED, 3},
            {0, UNBOUNDED},
            {0, 0},
            {-5, 2},
            {3, 300},
            {-1, -2}
        };
        for (boolean rows : new boolean[] {true, false}) {
            for (int[] ends : frames) {
                Frame frame = frame(rows, ends[0], ends[1]);
                String over = over(rows, text(rows, ends[0], ends[1]));
                calls.put("sum(x) " + over, aggregate("sum", X, false, Expr.Literal.TRUE, frame));
                calls.put("max(s) FILTER (f) " + over, aggregate("max", TEXT, false, FLAG, frame));
                if (ends[1] != 300
                        && (ends[0] != 0 || ends[1] == 0)
                        && (rows || ends[0] != -UNBOUNDED || ends[1] == 0)) {
                    calls.put("count(DISTINCT x) " + over, aggregate("count", X, true, Expr.Literal.TRUE, frame));
                }
            }
        }
        calls.keySet().removeIf(chosen.negate());
        calls.put(
                "count(*) " + over(false, ""),
                new WindowCall.Aggregation(
                        AggregateCall.of(Functions.BUILTIN.aggregate("count"), List.of()), Frame.DEFAULT));
        check(Plan.UNLIMITED, "");
    }

    @Test
    void aggregatesThatDependOnOrder() throws SQLException {
        load(6000, 40);
        for (int[] ends : new int[][] {{-UNBOUNDED, 0}, {-UNBOUNDED, UNBOUNDED}, {-20, 3}}) {
            Frame frame = frame(true, ends[0], ends[1]);
            String over = over(true, text(true, ends[0], ends[1]));
            calls.put("string_agg(s) " + over, aggregate("string_agg", TEXT, false, Expr.Literal.TRUE, frame));
            calls.put("any_value(x) " + over, aggregate("any_value", X, false, Expr.Literal.TRUE, frame));
            if (ends[1] != 0) {
                calls.put(
                        "string_agg(s ORDER BY id DESC) " + over,
                        new WindowCall.Aggregation(
                                AggregateCall.of(
                                        Functions.BUILTIN.aggregate("string_agg"),
                                        List.of(TEXT),
                                        false,
                                        Expr.Literal.TRUE,
                                        List.of(new SortKey(COLUMNS.get(0), true, false))),
                                frame));
            }
        }
        check(Plan.UNLIMITED, "");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4, 9000})
    void rankLimitKeepsExactlyTheLeaders(int partitions) throws SQLException {
        load(30_000, partitions);
        for (Positional function : List.of(Positional.ROW_NUMBER, Positional.RANK)) {
            String call = function + "() " + over(function == Positional.ROW_NUMBER, "");
            for (long limit : new long[] {1, 20}) {
                calls.clear();
                calls.put(call, new WindowCall.Position(function, List.of(), false, Frame.DEFAULT));
                check(limit, "QUALIFY " + call + " <= " + limit);
            }
        }
    }

    @Test
    void refusesANegativeOffset() throws SQLException {
        load(10, 1);
        Frame frame = new Frame(true, new Bound(Edge.PRECEDING, number(-1)), new Bound(Edge.CURRENT_ROW, null));
        Plan plan = new Plan.Window(
                input, List.of(), List.of(), List.of(aggregate("sum", X, false, Expr.Literal.TRUE, frame)));
        assertThatThrownBy(() -> OperatorRun.of(plan, 1, OperatorRun.AMPLE, folder))
                .hasMessageContaining("cannot be NULL or negative");
    }

    private void load(int rows, int partitions) throws SQLException {
        order = new SortKey(KEY, partitions % 2 == 0, partitions < 3);
        duckDb.execute("""
                CREATE TABLE t AS SELECT id, nullif('p' || hash(id, 1) %% %d, 'p1') AS p,
                  CASE WHEN hash(id, 2) %% 500 > 0 THEN (hash(id + 7) %% 5000)::BIGINT END AS k,
                  CASE WHEN hash(id, 3) %% 4 > 0 THEN (hash(id + 11111) %% 900)::BIGINT - 450 END AS x,
                  CASE WHEN hash(id + 33333) %% 3 > 0 THEN 's' || hash(id + 5) %% 1000 END AS s, nullif(id %% 5, 0) > 2 AS f
                FROM range(%d) r(id)""".formatted(partitions, rows));
        input = OperatorRun.scan(
                TYPES, new RandomRows(partitions).batches(TYPES, duckDb.query("SELECT * FROM t ORDER BY id")));
    }

    private void check(long rankLimit, String qualify) throws SQLException {
        List<String> names = List.copyOf(calls.keySet());
        List<List<Object>> expected =
                duckDb.query("SELECT id, " + String.join(", ", names) + " FROM t " + qualify + " ORDER BY id");
        Plan plan = new Plan.Window(input, List.of(PART), List.of(order), List.copyOf(calls.values()), rankLimit);
        for (long memory : new long[] {OperatorRun.AMPLE, OperatorRun.TINY}) {
            OperatorRun run = OperatorRun.of(plan, memory == OperatorRun.TINY ? 2 : 3, memory, folder);
            List<List<Object>> actual = run.rows().stream()
                    .sorted(Comparator.comparing(row -> (Long) row.get(0)))
                    .toList();
            for (int call = 0; call < names.size(); call++) {
                OperatorRun.assertSameRows(
                        column(actual, TYPES.size() + call),
                        column(expected, 1 + call),
                        names.get(call) + " in " + memory);
            }
            assertThat(run.spilledBytes() > 0 || rankLimit != Plan.UNLIMITED)
                    .isEqualTo(memory == OperatorRun.TINY || rankLimit != Plan.UNLIMITED);
        }
    }

    private static List<List<Object>> column(List<List<Object>> rows, int column) {
        return rows.stream()
                .map(row -> Arrays.asList(
                        row.get(0),
                        row.get(column) instanceof Number number ? (Object) number.doubleValue() : row.get(column)))
                .toList();
    }

    private String over(boolean breakTies, String frame) {
        return "OVER (PARTITION BY p ORDER BY k " + (order.descending() ? "DESC" : "ASC") + " NULLS "
                + (order.nullsFirst() ? "FIRST" : "LAST") + (breakTies ? ", id " : " ") + frame + ")";
    }

    private static String text(boolean rows, int start, int end) {
        IntFunction<String> edge = offset -> offset == 0
                ? "CURRENT ROW"
                : (Math.abs(offset) == UNBOUNDED ? "UNBOUNDED" : Math.abs(offset))
                        + (offset < 0 ? " PRECEDING" : " FOLLOWING");
        return (rows ? "ROWS" : "RANGE") + " BETWEEN " + edge.apply(start) + " AND " + edge.apply(end);
    }

    private Frame frame(boolean rows, int start, int end) {
        return new Frame(rows, bound(rows, start), bound(rows, end));
    }

    private Bound bound(boolean rows, int offset) {
        if (offset == 0 || Math.abs(offset) == UNBOUNDED) {
            return new Bound(offset == 0 ? Edge.CURRENT_ROW : Edge.UNBOUNDED, null);
        }
        Expr value = rows
                ? number(Math.abs(offset))
                : Exprs.call(
                        Functions.BUILTIN.scalar("+"), List.of(KEY, number(order.descending() ? -offset : offset)));
        return new Bound(offset < 0 ? Edge.PRECEDING : Edge.FOLLOWING, value);
    }

    private static WindowCall aggregate(String name, Expr argument, boolean distinct, Expr filter, Frame frame) {
        return new WindowCall.Aggregation(
                AggregateCall.of(Functions.BUILTIN.aggregate(name), List.of(argument), distinct, filter, List.of()),
                frame);
    }

    private static Expr number(long value) {
        return new Expr.Literal(value, DataType.BIGINT);
    }
}
