package dev.vaterite.runtime.json;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.file.Tables;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantPath;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonFilesTest extends Tables {
    /** In the tables of cases, a tilde is a line feed. */
    private void writeCase(String name, String text) throws IOException {
        write(name, text.replace('~', '\n'));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            t.jsonl;  [1,2]~~  ~null~"a";            [1,2] null "a"
            t.NDJSON; 1\t~ 3.7~1e308~;             1 3.7 1.0E308
            t.json;   [1, [2], {"a":~3}];            1 [2] {"a":3}
            t.json;   {~ "a": 1~}{"b":2} 3~"x"[4][]; {"a":1} {"b":2} 3 "x" 4
            t.json;   [1e308,-1e+100];               1.0E308 -1.0E100
            t.json;   ~[ ]~;                         ''
            t.jsonl;  ~;                             ''
            """)
    void cutsTextIntoRows(String name, String text, String rows) throws IOException {
        writeCase(name, text);
        List<String> expected = Arrays.stream(rows.split(" "))
                .filter(row -> !row.isEmpty())
                .map(row -> Variant.parseJson(row).toJson())
                .toList();
        assertThat(select(at(name), "v")).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            t.jsonl; {"a":1}~~{"a":~1};         line 3, column 6;  name the file .json
            t.jsonl; 1~"é" 2;                   line 2, column 5;  more text follows
            t.jsonl; {"a":1,"b":[tru]};         line 1;            tru
            t.jsonl; {"a":1,"b":"\\ud800"};     line 1, column 12; unpaired surrogate
            t.jsonl; 1~{"a":1,"b":1e999};       line 2, column 12; beyond a double
            t.json;  [~{"a":1},~{"a":~ 1,}~];   line 4;            double-quote
            t.json;  [1~2];                     line 2, column 1;  expected ','
            t.json;  [1,~];                     line 2;            ']'
            t.json;  [1,~2;                     line 2, column 2;  ends inside
            t.json;  1~01;                      line 2;            zeroes
            t.json;  truefalse;                 line 1;            truefalse
            t.json;  {"a":1},~{"a":2};          line 1;            ','
            """)
    void placesAnErrorWhateverIsAskedFor(String name, String text, String place, String reason) throws IOException {
        writeCase(name, text);
        for (String[] columns : new String[][] {{}, {"v"}, {"v$.a"}}) {
            assertFails(() -> select(at(name), columns), ErrorCode.INVALID_JSON, name + ", " + place, reason);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void readsEachEncodingWithOrWithoutAMark(String encoding) throws IOException {
        String value = "\"" + "é😀".repeat(5000) + "\"";
        for (String name : List.of("t.json", "t.jsonl")) {
            for (String mark : List.of("", "\uFEFF")) {
                write(name, (mark + "12\r\n" + value + "\r\n\r\n" + mark + "3").getBytes(Charset.forName(encoding)));
                assertThat(select(at(name), "v")).containsExactly("12", value, "3");
            }
        }
    }

    @Test
    void refusesIllFormedText() throws IOException {
        write("latin.jsonl", "1\n{\"a\":\"café\"}".getBytes(StandardCharsets.ISO_8859_1));
        assertFails(() -> select(at("latin.jsonl")), ErrorCode.INVALID_JSON, "line 2, column 10", "not UTF-8");
        write("wide.jsonl", new byte[] {'"', 0, 'a', 0, 0, (byte) 0xD8, '"', 0});
        assertFails(() -> select(at("wide.jsonl")), ErrorCode.INVALID_JSON, "wide.jsonl", "UTF-16");
    }

    @Test
    void decompressesEveryMemberAndNoticesDamage() throws IOException {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.write(gzip("1\n"));
        members.write(gzip("2\n".repeat(200_000)));
        write("a.jsonl.gz", members.toByteArray());
        byte[] zstd = Zstd.compress("[3,\n4]".getBytes(StandardCharsets.UTF_8));
        write("b.JSON.ZST", zstd);
        assertThat(select(at("."), "v")).hasSize(200_003).startsWith("1", "2").endsWith("2", "3", "4");
        write("cut.jsonl.gz", Arrays.copyOf(members.toByteArray(), members.size() - 20));
        write("cut.json.zst", Arrays.copyOf(zstd, zstd.length - 2));
        write("plain.json.gz", "[1]");
        for (String name : List.of("cut.jsonl.gz", "cut.json.zst", "plain.json.gz")) {
            assertFails(() -> select(folder.readJson(name, true, context)), ErrorCode.DAMAGED_FILE, name);
        }
        write("bad.jsonl.gz", gzip("1\n2\nx"));
        assertFails(() -> select(at("bad.jsonl.gz")), ErrorCode.INVALID_JSON, "line 3");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 70_000})
    void readsALargeCompressedFileAhead(int rowsPastWholeBlocks) throws IOException {
        List<String> rows = new Random(1)
                .longs((2 << 16) + rowsPastWholeBlocks, 100_000_000_000_000L, 999_999_999_999_999L)
                .mapToObj(Long::toString)
                .toList();
        byte[] whole = gzip(String.join("\n", rows) + "\n");
        write("large.jsonl.gz", whole);
        assertThat(select(at("large.jsonl.gz"), "v")).isEqualTo(rows);
        write("cut.jsonl.gz", Arrays.copyOf(whole, whole.length - 4));
        assertFails(() -> select(at("cut.jsonl.gz")), ErrorCode.DAMAGED_FILE, "cut.jsonl.gz", "cut short");
    }

    @ParameterizedTest
    @ValueSource(strings = {"t.jsonl", "t.json", "t.log"})
    void skipsAndCountsBadLines(String name) throws IOException {
        writeCase(name, "{\"a\":1}~{\"a\":~{\"a\":2}~not json~~{\"a\":3}~{\"a");
        assertThat(select(folder.readJson(name, true, context), "v$.a", "_row")).containsExactly("1|0", "2|1", "3|2");
        assertThat(context.counted(Counter.BAD_ROWS_SKIPPED)).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[~{\"a\":x},~{\"a\":2}~]", "{~  \"a\": x,~  \"b\": 2~}"})
    void doesNotGuessWhereABadDocumentEnds(String text) throws IOException {
        writeCase("t.json", text);
        assertFails(
                () -> select(folder.readJson("t.json", true, context)),
                ErrorCode.INVALID_JSON,
                "line 2",
                "line of its own");
    }

    @Test
    void letsTheLastDuplicateKeyWin() throws IOException {
        writeCase(
                "t.jsonl",
                "{\"a\":{\"b\":1},\"a\":{\"c\":2}}~{\"a\":{\"b\":1,\"b\":3},\"\\u0061\":7}~{\"a\":0,\"a\":{\"b\":4,\"\\u0062\":5}}");
        assertThat(select(at("t.jsonl"), "v$.a.b", "v$.a")).containsExactly("null|{\"c\":2}", "null|7", "5|{\"b\":5}");
    }

    @Test
    void buildsOnlyTheShapeAskedFor() throws IOException {
        write("t.jsonl", "{\"l\":[{\"x\":[1],\"y\":{\"x\":2}},3,[4],{\"y\":5}]}");
        TableSource table = at("t.jsonl");
        Shape shape = Shape.ofChildren(Shape.WHOLE.under(VariantPath.parse("$.x")));
        ScanColumn column = new ScanColumn(table.columns().get(0), List.of(), VariantPath.parse("$.l"), shape);
        assertThat(select(table, new ScanRequest(List.of(column), List.of()))).containsExactly("[{\"x\":[1]},3,[],{}]");
    }

    @Test
    void limitsNestingEvenWhereNothingIsAskedFor() throws IOException {
        write("deep.jsonl", "{\"a\":1,\"b\":" + "[".repeat(999) + "]".repeat(999) + "}");
        assertThat(select(at("deep.jsonl"), "v$.a")).containsExactly("1");
        write("deeper.jsonl", "1\n" + "[".repeat(100_000));
        assertFails(() -> select(at("deeper.jsonl")), ErrorCode.LIMIT_EXCEEDED, "line 2");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 1, 2 * JsonFormat.RANGE_BYTES})
    void givesEachLineToOneRange(int pastBoundary) throws IOException {
        String first = "\"" + "x".repeat(JsonFormat.RANGE_BYTES + pastBoundary - 3) + "\"\n";
        write("t.jsonl", first + "{\"a\":1}\n{\"a\":2}");
        assertThat(select(at("t.jsonl"), "v$.a")).containsExactly("null", "1", "2");
    }

    @Test
    void readsRangesInOrderAndGivesTheTrueLine() throws IOException {
        List<String> numbers =
                IntStream.range(0, 30_000).mapToObj(Integer::toString).toList();
        StringBuilder text = new StringBuilder();
        numbers.forEach(n -> text.append("{\"pad\":\"")
                .append("x".repeat(300))
                .append("\",\"n\":")
                .append(n)
                .append("}\n"));
        write("t.jsonl", text + "{\"n\":3.7,\"late\":true}\n");
        TableSource table = at("t.jsonl");
        assertThat(table.splits(new ScanRequest(List.of(), List.of()), context)).hasSize(3);
        assertThat(select(table, "v$.n").subList(0, 30_000)).isEqualTo(numbers);
        assertThat(select(table, "_row", "v$.n", "v$.late")).last().isEqualTo("30000|3.7|true");
        write("t.jsonl", text + "\n{]\n");
        assertFails(() -> select(at("t.jsonl")), ErrorCode.INVALID_JSON, "line 30002,");
    }

    @Test
    void boundsBatchesInBytes() throws IOException {
        write("t.json", "[" + ("\"" + "x".repeat(50_000) + "\",").repeat(100) + "1]");
        TableSource table = at("t.json");
        Pipeline.drain(
                table.splits(new ScanRequest(columns(table, "v"), List.of()), context)
                        .get(0)
                        .open(),
                context,
                batch -> assertThat(batch.retainedBytes()).isLessThan(1 << 20));
    }

    @Test
    void readsPublishedFiles() throws IOException {
        DataFolder corpus = DataFolder.confinedTo(Shared.path("corpus/json"));
        Variant quakes = Variant.parseJson(Files.readString(corpus.resolve("usgs_earthquakes.json")));
        assertThat(select(corpus.tableAt("usgs_earthquakes.json", context), "v$.features[-1].id", "v"))
                .containsExactly(quakes.get("features").get(1706).get("id") + "|" + quakes);
        List<Variant> spans = Variant.parseJson(Files.readString(corpus.resolve("zipkin_trace.json")))
                .elements();
        assertThat(select(corpus.tableAt("zipkin_trace.json", context), "v$.duration", "v"))
                .hasSize(1041)
                .isEqualTo(spans.stream()
                        .map(span -> span.get("duration") + "|" + span)
                        .toList());
    }
}
