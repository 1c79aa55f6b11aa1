package dev.vaterite.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableLayoutTest {
    @Test
    void longValuesWrapWithinTheScreen() {
        assertThat(table(24, List.<String[]>of(new String[] {"あいうえおかきくけこさ", "x"})))
                .isEqualTo("""
                 c0                | c1
                -------------------+----
                 あいうえおかきく  | x
                 けこさ            |
                """);
    }

    @Test
    void columnsThatCannotFitAreStacked() {
        assertThat(table(24, List.<String[]>of(new String[] {"a".repeat(20), "b".repeat(13)})))
                .isEqualTo("""
                ----+-------------------
                 c0 | aaaaaaaaaaaaaaaaa
                    | aaa
                 c1 | bbbbbbbbbbbbb
                ----+-------------------
                """);
    }

    @Test
    void noLineIsWiderThanTheScreen() {
        Random random = new Random(1);
        List<String> letters = List.of("a", "語", "😀", "e\u0301", "👩\u200d👩\u200d👧", " ");
        for (int trial = 0; trial < 60; trial++) {
            int width = 20 + random.nextInt(100);
            int columns = 1 + random.nextInt(6);
            List<String[]> rows = Stream.generate(() -> Stream.generate(
                                    () -> random.ints(random.nextInt(90), 0, letters.size())
                                            .mapToObj(letters::get)
                                            .collect(Collectors.joining()))
                            .limit(columns)
                            .toArray(String[]::new))
                    .limit(1 + random.nextInt(50))
                    .toList();
            assertThat(table(width, rows).lines()).allMatch(line -> DisplayText.width(line) <= width);
        }
    }

    private static String table(int screenWidth, List<String[]> rows) {
        List<Field> columns = IntStream.range(0, rows.get(0).length)
                .mapToObj(i -> new Field("c" + i, DataType.VARCHAR))
                .toList();
        TableLayout layout = TableLayout.choose(columns, rows, screenWidth);
        StringBuilder text = new StringBuilder();
        layout.appendHeader(text);
        rows.forEach(cells -> layout.appendRow(cells, text));
        return text.toString();
    }
}
