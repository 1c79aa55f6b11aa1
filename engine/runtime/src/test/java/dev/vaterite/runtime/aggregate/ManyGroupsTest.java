package dev.vaterite.runtime.aggregate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.AggregateCall;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.spill.OperatorRun;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Threads' tables are merged in place when they are few, by partition when they are many, and rows wait when they are large. */
class ManyGroupsTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0} rows, {1} keys, {2} threads")
    @CsvSource({"60000, 15000, 2", "90000, 15000, 4", "90000, 15000, 6", "300000, 250000, 2"})
    void eachGroupComesOutOnceWithAllOfItsRows(int count, int distinct, int threads) {
        Random random = new Random(count + threads);
        List<Batch> batches = new ArrayList<>();
        Map<String, List<Long>> expected = new HashMap<>();
        for (int from = 0; from < count; from += 1000) {
            BytesVectorBuilder keys = new BytesVectorBuilder(DataType.VARCHAR, 1000);
            long[] values = random.longs(1000, -50, 50).toArray();
            for (long value : values) {
                int number = random.nextInt(distinct);
                String key = number == 0 ? null : "k".repeat(number % 40) + number;
                if (key == null) {
                    keys.appendNull();
                } else {
                    keys.appendString(key);
                }
                expected.merge(key, List.of(1L, value), (a, b) -> List.of(a.get(0) + 1, Math.max(a.get(1), value)));
            }
            batches.add(Batch.of(1000, keys.build(), new LongVector(DataType.BIGINT, 1000, values, null)));
        }
        List<DataType> types = List.of(DataType.VARCHAR, DataType.BIGINT);
        List<Expr> columns = Exprs.columns(types);
        Plan plan = new Plan.Aggregate(
                OperatorRun.scan(types, batches),
                columns.subList(0, 1),
                List.of(call("count", List.of()), call("max", columns.subList(1, 2))));

        List<List<Object>> rows =
                OperatorRun.of(plan, threads, 900_000_000, folder).rows();

        assertThat(rows).hasSize(expected.size());
        assertThat(rows).allMatch(row -> row.subList(1, 3).equals(expected.remove(row.get(0))));
    }

    /** The columns' values keep growing in number, and the sums lie on both sides of what is added in lanes. */
    @ParameterizedTest
    @CsvSource({"4, 2199023255552", "4, 2199023255553", "300, 1000"})
    void sumsByTwoStrings(int distinct, long largest) {
        Random random = new Random(distinct);
        List<Batch> batches = new ArrayList<>();
        Map<List<Object>, BigDecimal> expected = new HashMap<>();
        for (int batch = 1; batch <= 12; batch++) {
            BytesVectorBuilder first = new BytesVectorBuilder(DataType.VARCHAR, Batch.ROWS);
            BytesVectorBuilder second = new BytesVectorBuilder(DataType.VARCHAR, Batch.ROWS);
            LongVectorBuilder values = new LongVectorBuilder(DataType.BIGINT, Batch.ROWS);
            for (int row = 0; row < Batch.ROWS; row++) {
                List<Object> key = List.of(
                        "a" + random.nextInt(1 + distinct * batch / 14),
                        "b" + random.nextInt(1 + distinct * batch / 20));
                first.appendString((String) key.get(0));
                second.appendString((String) key.get(1));
                long value = batch % 3 == 0 ? -largest : largest - batch / 4 * row;
                if (batch > 6 && row % 5 == 0 && expected.containsKey(key)) {
                    values.appendNull();
                } else {
                    values.appendLong(value);
                    expected.merge(key, BigDecimal.valueOf(value), BigDecimal::add);
                }
            }
            batches.add(Batch.of(Batch.ROWS, first.build(), second.build(), values.build()));
        }
        List<DataType> types = List.of(DataType.VARCHAR, DataType.VARCHAR, DataType.BIGINT);
        List<Expr> columns = Exprs.columns(types);
        Plan plan = new Plan.Aggregate(
                OperatorRun.scan(types, batches), columns.subList(0, 2), List.of(call("sum", columns.subList(2, 3))));

        List<List<Object>> rows = OperatorRun.of(plan, 1, 900_000_000, folder).rows();

        assertThat(rows).hasSize(expected.size());
        assertThat(rows)
                .allMatch(row -> new BigDecimal(row.get(2).toString()).equals(expected.remove(row.subList(0, 2))));
    }

    private static AggregateCall call(String name, List<Expr> arguments) {
        return AggregateCall.of(Functions.BUILTIN.aggregate(name), arguments, false, Expr.Literal.TRUE, List.of());
    }
}
