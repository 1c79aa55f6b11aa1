package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.expression.Projection;
import dev.vaterite.runtime.expression.RowFilter;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.write.Copy;
import dev.vaterite.runtime.write.CopyOptions;
import dev.vaterite.testing.DuckDb;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Statistics spare reading, and never change an answer. */
class PruningTest {
    private static final List<String> OPERATORS = List.of("=", "<", "<=", ">", ">=");
    private static final ScanColumn ROW = ScanColumn.whole(TableSource.ROW);

    @TempDir
    static Path folder;

    private static ParquetFile byDuckDb;
    private static ParquetFile paged;

    @BeforeAll
    static void writeFiles() throws SQLException {
        try (DuckDb duckDb = new DuckDb()) {
            byDuckDb = new ParquetFile(duckDb.write("""
                    SELECT i, (i::UBIGINT << 50) + (1::UBIGINT << 62) AS unsigned, CASE WHEN i = 3000 THEN 'NaN'::DOUBLE ELSE i / 8 - 100 END AS real,
                      (i - 4000)::DECIMAL(30, 2) AS wide, ['a', '｡', '😀'][i // 3000 + 1] || repeat('z', 300) AS text, i > 5000 AS flag,
                      CASE WHEN i >= 2048 THEN DATE '2020-01-01' + i::INTEGER END AS day,
                      json_object('n', CASE WHEN i = 7000 THEN to_json('-5') ELSE to_json(-i - 1) END, 's', i::VARCHAR, 'd', i / 4)::VARIANT AS v
                    FROM range(8192) t(i)""", folder.resolve("duckdb.parquet"), "ROW_GROUP_SIZE 2048"));
        }
        List<Batch> batches = new ArrayList<>();
        for (int from = 0; from < 120_000; from += 4000) {
            List<Variant> documents = IntStream.range(from, from + 4000)
                    .mapToObj(i -> Variant.fromJava(Map.of("n", i, "list", List.of(i, -i))))
                    .toList();
            batches.add(Batch.of(documents.size(), JavaValues.toVector(DataType.VARIANT, documents)));
        }
        paged = new ParquetFile(folder.resolve("paged.parquet"));
        try (QueryContext context = ParquetFile.context(1)) {
            Copy.run(
                    Pipeline.of(batches, context),
                    List.of(new Field("v", DataType.VARIANT)),
                    paged.path(),
                    CopyOptions.parse(Map.of()),
                    context);
        }
    }

    private static Expr call(String name, Expr... operands) {
        return Exprs.call(Functions.BUILTIN.scalar(name), List.of(operands));
    }

    private static Expr number(long value) {
        return new Expr.Literal(value, DataType.BIGINT);
    }

    private static Expr subject(ScanColumn column) {
        return new Expr.Column(0, column.type());
    }

    private record Outcome(Object answer, long rowGroupsSkipped, long pagesSkipped) {}

    private static Outcome run(ParquetFile file, ScanColumn column, Expr filter, boolean pushed) {
        try (QueryContext context = ParquetFile.context(2)) {
            List<Object> rows = new ArrayList<>();
            RowFilter kept = new RowFilter(List.of(filter), context);
            Object answer = rows;
            try {
                file.scan(
                        List.of(column, ROW),
                        pushed ? List.of(filter) : List.of(),
                        context,
                        batch -> rows.addAll(JavaValues.toList(kept.apply(batch).column(1))));
            } catch (VateriteException e) {
                answer = e.code();
            }
            return new Outcome(
                    answer, context.counted(Counter.ROW_GROUPS_SKIPPED), context.counted(Counter.PAGES_SKIPPED));
        }
    }

    private static Outcome check(ParquetFile file, ScanColumn column, Expr filter) {
        Outcome pruned = run(file, column, filter, true);
        assertThat(pruned.answer)
                .as(() -> file.path() + " " + column + " " + filter)
                .isEqualTo(run(file, column, filter, false).answer);
        return pruned;
    }

    private static long skipped(ScanColumn column, Function<Expr, Expr> filter) {
        return check(byDuckDb, column, filter.apply(subject(column))).rowGroupsSkipped;
    }

    @Test
    void skipsRowGroupsByOrdinaryColumns() {
        ScanColumn id = byDuckDb.column("i");
        assertThat(skipped(id, i -> call("<", i, number(2048)))).isEqualTo(3);
        assertThat(skipped(id, i -> call(">=", number(2048), i))).isEqualTo(2);
        assertThat(skipped(id, i -> call("in", i, number(5), number(8000)))).isEqualTo(2);
        assertThat(skipped(id, i -> Exprs.or(List.of(call("=", i, number(5)), call(">", i, number(8190))))))
                .isEqualTo(2);
        assertThat(skipped(id, i -> Exprs.or(List.of(call("=", i, number(5)), call("=", i, i)))))
                .isZero();
        assertThat(skipped(byDuckDb.column("day"), day -> call("is_null", day))).isEqualTo(3);
        assertThat(skipped(byDuckDb.column("day"), day -> call("is_not_null", day)))
                .isEqualTo(1);
        assertThat(skipped(byDuckDb.column("flag"), flag -> flag)).isEqualTo(2);
    }

    @Test
    void trustsAShreddedLeafOnlyWhereItsValueColumnIsEmpty() {
        ScanColumn path = ParquetFile.variant("$.n");
        Outcome cast = check(byDuckDb, path, call("=", Exprs.cast(subject(path), DataType.BIGINT), number(-5)));
        assertThat(cast).isEqualTo(new Outcome(List.of(4L, 7000L), 2, 0));
        assertThat(skipped(path, n -> call(">", n, number(-5)))).isEqualTo(2);
    }

    @Test
    void doesNotTrustCastsThatReorderOrFail() {
        assertThat(skipped(ParquetFile.variant("$.s"), s -> call("=", Exprs.cast(s, DataType.BIGINT), number(999))))
                .isZero();
        assertThat(skipped(
                        byDuckDb.column("i"),
                        i -> call("=", Exprs.cast(i, DataType.VARCHAR), new Expr.Literal("999", DataType.VARCHAR))))
                .isZero();
        assertThat(skipped(
                        byDuckDb.column("i"),
                        i -> call("<", Exprs.cast(i, DataType.TINYINT), new Expr.Literal(-1L, DataType.TINYINT))))
                .isZero();
    }

    @Test
    void skipsPagesInEveryColumnOfTheDocuments() {
        ScanColumn path = ParquetFile.variant("$.n");
        Expr n = Exprs.cast(subject(path), DataType.BIGINT);
        Expr filter = Exprs.and(List.of(call(">=", n, number(90_000)), call("<=", n, number(90_001))));
        assertThat(check(paged, path, filter).pagesSkipped).isPositive();
        List<List<Object>> rows = new ArrayList<>();
        try (QueryContext context = ParquetFile.context(4)) {
            RowFilter kept = new RowFilter(List.of(filter), context);
            paged.scan(
                    List.of(path, ParquetFile.variant("$")),
                    List.of(filter),
                    context,
                    batch -> rows.addAll(ParquetFile.rows(kept.apply(batch))));
        }
        assertThat(rows)
                .hasToString(
                        "[[90000, {\"list\":[90000,-90000],\"n\":90000}], [90001, {\"list\":[90001,-90001],\"n\":90001}]]");
    }

    @Test
    void randomFiltersGiveTheSameRows() {
        List<ScanColumn> columns = new ArrayList<>(byDuckDb.columns());
        Stream.of("$.n", "$.s", "$.d").map(ParquetFile::variant).forEach(columns::add);
        columns.removeIf(column -> column.equals(ParquetFile.variant("$")));
        assertThat(checkRandomFilters(byDuckDb, columns, 20)).isPositive();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alltypes_tiny_pages",
                "binary_truncated_min_max",
                "floating_orders_nan_count",
                "nan_in_stats",
                "single_nan",
                "float16_zeros_and_nans",
                "int32_with_null_pages",
                "fixed_length_decimal",
                "fixed_length_decimal_legacy",
                "byte_array_decimal",
                "fixed_length_byte_array",
                "datapage_v1-uncompressed-checksum"
            })
    void randomFiltersGiveTheSameRowsOfTheCorpus(String name) {
        ParquetFile file = new ParquetFile(Shared.path("corpus/parquet-testing/data/" + name + ".parquet"));
        checkRandomFilters(file, file.columns(), 10);
    }

    /** Returns how many row groups and pages were skipped. */
    private static long checkRandomFilters(ParquetFile file, List<ScanColumn> columns, int each) {
        Random random = new Random(3);
        long skipped = 0;
        for (ScanColumn column : columns) {
            List<Object> values = file.values(column);
            for (int attempt = 0; attempt < each; attempt++) {
                Expr first = randomFilter(column, values, random);
                Expr filter = random.nextInt(3) > 0
                        ? first
                        : new Expr.Junction(random.nextBoolean(), List.of(first, randomFilter(column, values, random)));
                Outcome outcome = check(file, column, filter);
                skipped += outcome.rowGroupsSkipped + outcome.pagesSkipped;
            }
        }
        return skipped;
    }

    private static Expr randomFilter(ScanColumn column, List<Object> values, Random random) {
        Object value = values.get(random.nextInt(values.size()));
        Expr subject = subject(column);
        if (value == null || random.nextInt(10) == 0) {
            return call(random.nextBoolean() ? "is_null" : "is_not_null", subject);
        }
        Expr literal = new Expr.Literal(value, column.type());
        if (random.nextBoolean()
                && (column.type().kind().isNumber() || column.type().is(Kind.VARIANT))) {
            DataType target = List.of(DataType.BIGINT, DataType.REAL, DataType.DOUBLE, DataType.decimal(9, 1))
                    .get(random.nextInt(4));
            subject = column.type().is(Kind.VARIANT) && random.nextBoolean()
                    ? subject
                    : new Expr.Cast(subject, target, true, "");
            try (QueryContext context = ParquetFile.context(1)) {
                literal = new Expr.Literal(
                        JavaValues.get(Projection.constant(new Expr.Cast(literal, target, true, ""), context), 0),
                        target);
            }
        }
        String operator = OPERATORS.get(random.nextInt(OPERATORS.size()));
        return random.nextBoolean() ? call(operator, subject, literal) : call(operator, literal, subject);
    }
}
