package dev.vaterite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VateriteTest {
    private static final String ENDLESS = "SELECT sum(n) FROM range(1000000000000000) t(n)";

    @TempDir
    Path folder;

    @TempDir
    Path elsewhere;

    private Vaterite data;

    @BeforeEach
    void open() throws IOException {
        Files.writeString(folder.resolve("t.jsonl"), "{\"n\":1,\"s\":\"é\"}\n{\"n\":null}\n{\"s\":\"x\"}\n");
        data = Vaterite.open(folder);
    }

    @AfterEach
    void close() {
        data.close();
    }

    @Test
    void gettersCastAndTellTheTwoNullsApart() {
        try (Rows rows = data.query("SELECT v:n AS n, v:s AS s FROM t")) {
            assertThat(rows.columns())
                    .containsExactly(new ResultColumn("n", "VARIANT"), new ResultColumn("s", "VARIANT"));
            assertFails(ErrorCode.NO_CURRENT_ROW, () -> rows.getLong(0));
            assertThat(rows.next()).isTrue();
            assertThat(List.of(rows.getInt(0), rows.getDouble(0), rows.getString(rows.indexOf("S"))))
                    .containsExactly(1, 1.0, "\"é\"");
            assertFails(ErrorCode.INVALID_CAST, () -> rows.getLong(1));
            assertFails(ErrorCode.UNKNOWN_COLUMN, () -> rows.getLong(2));
            assertFails(ErrorCode.UNKNOWN_COLUMN, () -> rows.indexOf("x"));
            rows.next();
            assertThat(rows.isNull(0)).isFalse();
            assertThat(rows.getVariant(0)).isEqualTo(Variant.NULL);
            assertThat(rows.get(0, Long.class)).isNull();
            rows.next();
            assertThat(rows.isNull(0)).isTrue();
            assertThat(rows.next()).isFalse();
        }
    }

    @Test
    void parametersStayValues() {
        assertThat(column("SELECT ?", "'; DROP VIEW x")).containsExactly("'; DROP VIEW x");
        assertThat(column("SELECT ? + 1", LocalDate.of(2024, 2, 28))).containsExactly("2024-02-29");
        assertThat(column("SELECT count(*) FROM t WHERE v = ?", Map.of("s", "x")))
                .containsExactly("1");
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> data.query("SELECT ?"));
    }

    @Test
    void rowsAndBatchesMixAndBatchesOutliveTheirResult() {
        List<RowBatch> batches = new ArrayList<>();
        try (Rows rows = data.query("SELECT n, CASE WHEN n % 2 = 0 THEN n END FROM range(10000) t(n) ORDER BY n")) {
            rows.next();
            for (RowBatch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
                batches.add(batch);
            }
        }
        data.close();
        assertThat(batches.stream()
                        .flatMapToLong(batch -> Arrays.stream(batch.getLongs(0)))
                        .toArray())
                .isEqualTo(LongStream.range(1, 10000).toArray());
        RowBatch first = batches.get(0);
        assertThat(first.getNulls(1)).startsWith(true, false, true).hasSize(first.size());
        assertThat(first.getDoubles(1)).startsWith(0, 2, 0);
        assertThat(first.get(1, String.class)).startsWith(null, "2", null).hasSize(first.size());
    }

    @Test
    void theWrongKindOfStatementIsRefusedBeforeItRuns() {
        assertFails(ErrorCode.INVALID_QUERY, () -> data.query("COPY t TO 'out.parquet'"));
        assertFails(ErrorCode.INVALID_QUERY, () -> data.execute("SELECT 1"));
        assertThat(data.execute("COPY t TO 'out.parquet'")).isEqualTo(3);
    }

    @Test
    void optionsApply() throws IOException {
        String outside = "SELECT v FROM '" + Files.writeString(elsewhere.resolve("o.json"), "7") + "'";
        assertFails(ErrorCode.ACCESS_DENIED, () -> data.query(outside));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> Options.defaults().withThreads(0));
        data.close();
        data = Vaterite.open(
                folder, Options.defaults().withAnyPath(true).withReadOnly(true).withTimeZone(ZoneId.of("Asia/Tokyo")));
        assertThat(column(outside)).containsExactly("7");
        assertThat(column("SELECT hour(?)", Instant.EPOCH)).containsExactly("9");
        assertFails(ErrorCode.READ_ONLY, () -> data.execute("COPY t TO 'out.csv'"));
    }

    @Test
    void registeredFilesAreSeenAsTheyAreNowAndHideTheFolders() throws IOException {
        Path file = Files.writeString(elsewhere.resolve("it's [1].jsonl"), "1\n");
        data.registerFiles("T", file);
        data.registerFiles("all \"of\" them", elsewhere, "*.jsonl");
        Files.writeString(elsewhere.resolve("more.jsonl"), "2\n");
        assertThat(column("SELECT v FROM t")).containsExactly("1");
        assertThat(column("SELECT v FROM \"all \"\"of\"\" them\"")).containsExactly("1", "2");
        assertThat(data.unregister("t")).isTrue();
        assertThat(column("SELECT count(*) FROM t")).containsExactly("3");
        assertFails(ErrorCode.FILE_NOT_FOUND, () -> data.registerFiles("x", elsewhere.resolve("*.jsonl")));
    }

    @Test
    void documentsAreATable() {
        data.registerDocuments(
                "d",
                IntStream.range(0, 10000)
                        .mapToObj(i -> Variant.fromJava(Map.of("k" + i % 7, List.of(i))))
                        .toList());
        PreparedQuery count = data.prepare("SELECT count(*) FROM d");
        assertThat(column("SELECT _row || to_json(v) FROM d WHERE v:k5[0] = 9000"))
                .containsExactly("9000{\"k5\":[9000]}");
        assertThat(column("SELECT count(_file) FROM d")).containsExactly("0");
        data.registerDocuments("d", List.of());
        assertThat(column(count.query())).containsExactly("0");
        assertFails(
                ErrorCode.MALFORMED_VARIANT,
                () -> data.registerDocuments(
                        "d", List.of(Variant.of(new byte[] {1, 0, 0}, new byte[] {3, 1, 0, 1, 0x7c}))));
    }

    @Test
    void javaFunctionsTakeCastArgumentsAndSkipNulls() {
        data.addFunction("Times", String.class, Integer.class, String.class, String::repeat);
        data.addFunction("wrap", Variant.class, Variant.class, value -> Variant.fromJava(List.of(value)));
        data.addFunction("seven", List.of(), Integer.class, arguments -> 7);
        assertThat(column("SELECT times(v:s, 2) FROM t")).containsExactly("éé", null, "xx");
        assertThat(column("SELECT wrap(seven())")).containsExactly("[7]");
        assertFails(ErrorCode.TYPE_MISMATCH, () -> data.query("SELECT times('a', true)"));
        assertThatThrownBy(() -> column("SELECT times('a', -1)"))
                .hasMessageContaining("FUNCTION_FAILED")
                .hasRootCauseInstanceOf(IllegalArgumentException.class);
        for (String taken : List.of("times", "upper", "coalesce", "select", "if", "row_number")) {
            assertFails(ErrorCode.ALREADY_EXISTS, () -> data.addFunction(taken, Long.class, Long.class, n -> n));
        }
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> data.addFunction("a b", Long.class, Long.class, n -> n));
        assertFails(ErrorCode.INVALID_ARGUMENT, () -> data.addFunction("f", Path.class, Long.class, path -> 1L));
    }

    @Test
    void aTimeoutStopsARun() {
        PreparedQuery query = data.prepare(ENDLESS);
        query.setTimeout(Duration.ofMillis(30));
        assertFails(ErrorCode.TIMEOUT, () -> column(query.query()));
    }

    @Test
    void cancelStopsOnlyRunsThatAreUnderWay() throws InterruptedException {
        CountDownLatch started = addSignal();
        PreparedQuery query = data.prepare("SELECT sum(started(n)) FROM range(?) t(n)");
        CompletableFuture<?> run = CompletableFuture.runAsync(() -> column(query.query(Long.MAX_VALUE / 2)));
        started.await();
        query.cancel();
        assertThatThrownBy(run::join).hasMessageContaining("CANCELLED");
        assertThat(column(query.query(4))).containsExactly("6");
    }

    @Test
    void closingStopsRunsAndRemovesSpillFiles() throws InterruptedException {
        data.close();
        data = Vaterite.open(folder, Options.defaults().withMemoryLimit(1 << 20).withTempDirectory(elsewhere));
        Rows abandoned = data.query("SELECT n FROM range(400000) t(n) ORDER BY n DESC");
        abandoned.next();
        CountDownLatch started = addSignal();
        CompletableFuture<?> run = CompletableFuture.runAsync(() -> column(ENDLESS.replace("(n) F", "(started(n)) F")));
        started.await();
        data.close();
        assertThat(elsewhere).isEmptyDirectory();
        assertThatThrownBy(run::join).hasCauseInstanceOf(VateriteException.class);
        assertFails(ErrorCode.CLOSED, () -> column(abandoned));
        assertFails(ErrorCode.CLOSED, () -> data.query("SELECT 1"));
    }

    @Test
    void publicSignaturesNameNoInternalType() {
        Pattern internal = Pattern.compile("dev\\.vaterite\\.(runtime|sql)|org\\.|com\\.");
        assertThat(Stream.of(Vaterite.class, Options.class, PreparedQuery.class, Rows.class, RowBatch.class)
                        .flatMap(type -> Stream.concat(
                                Arrays.stream(type.getDeclaredMethods()),
                                Arrays.stream(type.getDeclaredConstructors())))
                        .filter(member -> Modifier.isPublic(member.getModifiers()))
                        .map(member -> member.toGenericString()))
                .noneMatch(internal.asPredicate());
    }

    private CountDownLatch addSignal() {
        CountDownLatch started = new CountDownLatch(1);
        data.addFunction("started", Long.class, Long.class, n -> {
            started.countDown();
            return n;
        });
        return started;
    }

    private List<String> column(String sql, Object... parameters) {
        return column(data.query(sql, parameters));
    }

    private static List<String> column(Rows rows) {
        List<String> values = new ArrayList<>();
        try (rows) {
            while (rows.next()) {
                values.add(rows.getString(0));
            }
        }
        return values;
    }

    private static void assertFails(ErrorCode code, ThrowingCallable work) {
        assertThatThrownBy(work)
                .isInstanceOfSatisfying(
                        VateriteException.class,
                        e -> assertThat(e.code()).as(e.getMessage()).isEqualTo(code));
    }

    @Test
    void aColumnIsFoundByItsExactNameFirst() {
        try (Rows rows = data.query("SELECT v:id, v:ID FROM t")) {
            assertThat(List.of(rows.indexOf("id"), rows.indexOf("ID"), rows.indexOf("Id")))
                    .containsExactly(0, 1, 0);
        }
    }

    @Test
    void aFunctionNamedLikeABuiltInOneGetsItsArgumentsAsWritten() {
        for (String name : List.of("date_label", "my_variant_get")) {
            data.addFunction(name, List.of(String.class, String.class, String.class), String.class, List::toString);
            assertThat(column("SELECT " + name + "(day, 'b', 'c') FROM (VALUES 'Monday') t (day)"))
                    .containsExactly("[Monday, b, c]");
        }
    }

    @Test
    void aSavedViewMayComeFromAnyEditor() throws IOException {
        Files.writeString(folder.resolve("marked.view.sql"), "\uFEFF-- one\r\nSELECT\u00a01;\r\n");
        assertThat(column("SELECT * FROM marked")).containsExactly("1");
        Files.writeString(folder.resolve("latin.view.sql"), "SELECT 'é'", StandardCharsets.ISO_8859_1);
        assertThatThrownBy(() -> data.query("SELECT * FROM latin"))
                .hasMessageEndingWith("latin.view.sql is not UTF-8 text");
    }
}
