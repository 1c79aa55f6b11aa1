package dev.vaterite.runtime.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.file.Tables;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantBuilder;
import dev.vaterite.variant.VariantJsonReader;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VariantType;
import dev.vaterite.variant.VateriteException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files give the values, and refuse the rows, that the codec does when it parses each row whole. */
class ScannerAgreementTest extends Tables {
    private static final List<String> INSERTS = List.of(
            "\"",
            "\\",
            "{",
            "}",
            "[",
            "]",
            ",",
            ":",
            " ",
            "\t",
            "\r",
            "0",
            "-",
            ".",
            "e",
            "E+",
            "e300",
            "e-400",
            "9".repeat(19),
            "9".repeat(310),
            "\\u00e9",
            "\\ud83d",
            "\\ude00",
            "\\ud83d\\ude00",
            "\\u12",
            "\\/",
            "true",
            "null",
            "\"a\":1,",
            "\"\\u0061\":{},",
            "é",
            "\0",
            "\u007f");

    private static Variant parse(byte[] text) {
        VariantBuilder builder = new VariantBuilder();
        try {
            new VariantJsonReader(true).read(text, 0, text.length, builder);
            return builder.build();
        } catch (VateriteException e) {
            return null;
        }
    }

    private static byte[] mutate(byte[] text, Random random) {
        int at = random.nextInt(text.length + 1);
        ByteArrayOutputStream changed = new ByteArrayOutputStream();
        changed.write(text, 0, at);
        int choice = random.nextInt(4);
        if (choice == 0) {
            changed.write(11 + random.nextInt(245));
        } else if (choice > 1) {
            changed.writeBytes(INSERTS.get(random.nextInt(INSERTS.size())).getBytes(StandardCharsets.UTF_8));
        }
        int rest = Math.min(text.length, at + random.nextInt(2));
        changed.write(text, rest, text.length - rest);
        return changed.toByteArray();
    }

    private static String randomKey(Random random) {
        return RandomDocuments.COMMON_KEYS.get(random.nextInt(RandomDocuments.COMMON_KEYS.size()));
    }

    private static Shape randomShape(Random random, int depth) {
        return switch (depth == 0 ? 0 : random.nextInt(5)) {
            case 0 -> random.nextInt(4) == 0 ? Shape.PRESENCE : Shape.WHOLE;
            case 1, 2 -> Shape.ofChildren(randomShape(random, depth - 1));
            default ->
                randomShape(random, depth - 1)
                        .under(VariantPath.ROOT.field(randomKey(random)))
                        .union(randomShape(random, depth - 1).under(VariantPath.ROOT.field(randomKey(random))));
        };
    }

    /** What a query of this shape can learn of a value. */
    private static String visible(Variant value, Shape shape) {
        if (value == null || shape == null) {
            return "";
        }
        StringBuilder text = new StringBuilder();
        if (!shape.whole() && value.type() == VariantType.OBJECT) {
            value.fields()
                    .forEach((name, field) -> text.append(
                            shape.field(name) == null ? "" : name + ":" + visible(field, shape.field(name)) + ","));
        } else if (!shape.whole() && value.type() == VariantType.ARRAY) {
            value.elements()
                    .forEach(element ->
                            text.append(shape.element() == null ? "" : visible(element, shape.element()) + ","));
        } else {
            return value.toJson();
        }
        return value.type() + "(" + text + ")";
    }

    private static List<ScanColumn> randomColumns(Random random) {
        List<ScanColumn> columns = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
            VariantPath path = VariantPath.ROOT;
            for (int steps = i == 0 ? 0 : 1 + i / 7 + i / 11; steps > 0; steps--) {
                path = random.nextInt(6) == 0 ? path.index(random.nextInt(3) - 1) : path.field(randomKey(random));
            }
            columns.add(new ScanColumn(new Field("v", DataType.VARIANT), List.of(), path, Shape.WHOLE));
            columns.add(new ScanColumn(new Field("v", DataType.VARIANT), List.of(), path, randomShape(random, 3)));
        }
        return columns;
    }

    private void assertRows(TableSource table, List<Variant> expected, Random random) {
        List<ScanColumn> columns = randomColumns(random);
        List<List<Object>> rows = rows(table, new ScanRequest(columns, List.of()));
        for (int row = 0; row < Math.min(rows.size(), expected.size()); row++) {
            for (int i = 0; i < columns.size(); i++) {
                ScanColumn column = columns.get(i);
                assertEquals(
                        visible(expected.get(row).get(column.path()), column.shape()),
                        visible((Variant) rows.get(row).get(i), column.shape()),
                        column::toString);
            }
        }
        assertThat(rows).hasSameSizeAs(expected);
    }

    @ParameterizedTest
    @Tag("long")
    @ValueSource(longs = {7, 8, 9, 10, 11, 12})
    void onManyRandomAndMutatedRows(long seed) throws IOException {
        checkMutatedRows(seed, 8000);
    }

    @ParameterizedTest
    @CsvSource({"1, 3000", "2, 500", "3, 500", "4, 500", "5, 500", "6, 500"})
    void onRandomAndMutatedRows(long seed, int count) throws IOException {
        checkMutatedRows(seed, count);
    }

    private void checkMutatedRows(long seed, int count) throws IOException {
        Random random = new Random(seed);
        RandomDocuments documents = RandomDocuments.ofJson(seed);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        ByteArrayOutputStream array = new ByteArrayOutputStream();
        List<Variant> good = new ArrayList<>();
        int bad = 0;
        for (int i = 0; i < count; i++) {
            byte[] text = RandomDocuments.toJson(i % 4 == 0 ? documents.next() : documents.nextObject())
                    .getBytes(StandardCharsets.UTF_8);
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                text = mutate(text, random);
            }
            lines.writeBytes(new byte[] {' ', ' ', ' ', ' '});
            lines.writeBytes(text);
            lines.write('\n');
            Variant value = parse(text);
            if (value != null) {
                array.writeBytes(new byte[] {(byte) (good.isEmpty() ? '[' : ','), '\n'});
                array.writeBytes(text);
                good.add(value);
            } else if (!new String(text, StandardCharsets.ISO_8859_1).matches("[ \t\r]*")) {
                bad++;
            }
        }
        array.write(']');
        write("t.jsonl", lines.toByteArray());
        assertRows(folder.readJson("t.jsonl", true, context), good, random);
        assertThat(context.counted(Counter.BAD_ROWS_SKIPPED)).isEqualTo(bad).isGreaterThan(count / 8);
        write("t.json", array.toByteArray());
        assertRows(at("t.json"), good, random);
    }

    @Test
    void onEveryCutOfADocumentByTheWindow() throws IOException {
        String tail = "{\"a\":[true,-12.5e+300,\"\\ud83d\\ude00é\"]},1234567890123456789012345.5,false,\"😀\"]";
        List<String> expected = Variant.parseJson("[" + tail).elements().stream()
                .map(Variant::toJson)
                .toList();
        for (int cut = 0; cut < tail.length() + 16; cut++) {
            write("t.json", "[" + " ".repeat(TextWindow.USUAL_BYTES - cut) + tail);
            assertThat(select(at("t.json"), "v")).isEqualTo(expected);
        }
    }

    @Test
    void onTheJsonTestSuite() throws IOException {
        List<Path> cases;
        try (Stream<Path> files = Files.list(Shared.path("corpus/json/jsontestsuite"))) {
            cases = files.filter(file -> file.toString().endsWith(".json")).toList();
        }
        assertThat(cases).hasSizeGreaterThan(250);
        for (Path file : cases) {
            byte[] text = Files.readAllBytes(file);
            boolean valid = file.getFileName().toString().startsWith("y_");
            RowSpans spans = new RowSpans(new WantedPaths(List.of()));
            RowScanner scanner = new RowScanner(spans, true);
            byte[] padded = Arrays.copyOf(text, text.length + TextWindow.PADDING);
            spans.beginRow();
            int end = scanner.row(padded, scanner.skipSpace(padded, 0));
            if (end >= 0 && scanner.skipSpace(padded, end) == text.length) {
                assertThat(valid).as(file.toString()).isTrue();
            }
            if (valid) {
                write("t.json", "[" + new String(text, StandardCharsets.UTF_8) + "]");
                assertThat(select(at("t.json"), "v"))
                        .as(file.toString())
                        .containsExactly(Objects.toString(parse(text)));
            }
        }
    }
}
