package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.testing.Shared;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Unusual pages. */
class PageLayoutsTest {
    @TempDir
    Path folder;

    private final Random random = new Random(11);

    private static List<Object> longs(List<Integer> numbers) {
        return numbers.stream()
                .<Object>map(number -> number == null ? null : number.longValue())
                .toList();
    }

    /** Dictionary ids have a width in front, where levels have a length. */
    private static byte[] ids(int width, List<Integer> ids) throws IOException {
        byte[] runs = HandMadeFile.runs(width, ids);
        runs[Integer.BYTES - 1] = (byte) width;
        return Arrays.copyOfRange(runs, Integer.BYTES - 1, runs.length);
    }

    @Test
    void unpacksIdsOfEveryWidth() throws IOException {
        List<Integer> dictionary = IntStream.range(0, 1 << 17).boxed().toList();
        HandMadeFile builder = new HandMadeFile(FieldRepetitionType.REQUIRED).dictionary(dictionary);
        List<Integer> all = new ArrayList<>();
        for (int width = 0; width <= 32; width++) {
            List<Integer> ids = new ArrayList<>();
            while (ids.size() < 1500) {
                ids.addAll(Collections.nCopies(
                        random.nextInt(40) == 0 ? 30 : 1, random.nextInt(1 << Math.min(width, 17))));
            }
            builder.page(ids.size(), Encoding.RLE, Encoding.RLE_DICTIONARY, ids(width, ids));
            all.addAll(ids);
        }
        ParquetFile file = builder.write(folder.resolve("widths.parquet"), all.size());
        assertThat(file.values(file.column("c"))).isEqualTo(longs(all));
        file.checkRandomSelections(file.columns(), file.rows(), 3);
    }

    @Test
    void joinsListsThatRunOnIntoLaterPages() throws IOException {
        List<List<Object>> expected = new ArrayList<>();
        List<Integer> repetitions = new ArrayList<>();
        List<Integer> values = new ArrayList<>();
        for (int row = 0; row < 40_000; row++) {
            List<Integer> list = random.ints(row % 4096 == 4095 ? 900 : random.nextInt(4))
                    .boxed()
                    .toList();
            expected.add(List.of(longs(list)));
            repetitions.add(0);
            repetitions.addAll(Collections.nCopies(Math.max(0, list.size() - 1), 1));
            values.addAll(list.isEmpty() ? Collections.singletonList(null) : list);
        }
        HandMadeFile builder = new HandMadeFile(FieldRepetitionType.REPEATED);
        for (int from = 0; from < values.size(); ) {
            int to = Math.min(values.size(), from + random.nextInt(random.nextInt(30) == 0 ? 20_000 : 400));
            List<Integer> part = values.subList(from, to);
            builder.page(
                    to - from,
                    Encoding.RLE,
                    Encoding.PLAIN,
                    HandMadeFile.runs(1, repetitions.subList(from, to)),
                    HandMadeFile.runs(
                            1, part.stream().map(value -> value == null ? 0 : 1).toList()),
                    HandMadeFile.plain(part.stream().filter(Objects::nonNull).toList()));
            from = to;
        }
        ParquetFile file = builder.write(folder.resolve("lists.parquet"), expected.size());
        assertThat(file.rows()).isEqualTo(expected);
        file.checkRandomSelections(file.columns(), expected, 12);
    }

    @Test
    void readsLevelsInTheDeprecatedPacking() throws IOException {
        FieldRepetitionType optional = FieldRepetitionType.OPTIONAL;
        // The levels 0 to 4 and then 4, in three bits each from the top: 000 001 010 011 100 100.
        byte[] levels = {0b00000101, 0b00111001, 0};
        ParquetFile file = new HandMadeFile(optional, optional, optional, optional)
                .page(6, Encoding.BIT_PACKED, Encoding.PLAIN, levels, HandMadeFile.plain(List.of(8, 9)))
                .write(folder.resolve("packed.parquet"), 6);
        assertThat(file.values(file.column("c"))).hasToString("[null, [null], [[null]], [[[null]]], [[[8]]], [[[9]]]]");
    }

    @Test
    void findsNullsThatTheStatisticsDeny() throws IOException {
        ParquetFile file = new HandMadeFile(FieldRepetitionType.OPTIONAL)
                .dictionary(List.of(5))
                .page(1, Encoding.RLE, Encoding.RLE_DICTIONARY, HandMadeFile.runs(1, List.of(1)), ids(1, List.of(0)))
                .page(2, Encoding.RLE, Encoding.RLE_DICTIONARY, HandMadeFile.runs(1, List.of(0, 1)), ids(1, List.of(0)))
                .write(
                        folder.resolve("denied.parquet"),
                        3,
                        footer -> footer.row_groups
                                .get(0)
                                .columns
                                .get(0)
                                .meta_data
                                .setStatistics(new Statistics().setNull_count(0)));
        assertThat(file.values(file.column("c"))).containsExactly(5L, null, 5L);
    }

    @Test
    void passesOverPagesThatNobodyAsksForWithoutDecodingThem() throws IOException {
        List<Integer> numbers = IntStream.range(0, 5000).boxed().toList();
        ParquetFile file = new HandMadeFile(FieldRepetitionType.REQUIRED)
                .page(numbers.size(), Encoding.RLE, Encoding.PLAIN, new byte[3])
                .page(numbers.size(), Encoding.RLE, Encoding.PLAIN, HandMadeFile.plain(numbers))
                .write(folder.resolve("skipped.parquet"), 2 * numbers.size());
        List<Object> read = new ArrayList<>();
        try (QueryContext context = ParquetFile.context(1)) {
            file.scan(List.of(file.column("c"), ScanColumn.whole(TableSource.ROW)), List.of(), context, batch -> {
                if (batch.column(1).asLongs().values()[0] >= numbers.size()) {
                    read.addAll(JavaValues.toList(batch.column(0)));
                }
            });
        }
        assertThat(read).isEqualTo(longs(numbers));
        assertThatThrownBy(file::rows).hasMessageContainingAll("skipped.parquet, column c", "ends before its values");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "alltypes_tiny_pages",
                "int32_with_null_pages",
                "delta_binary_packed",
                "delta_byte_array",
                "nullable.impala",
                "datapage_v2.snappy"
            })
    void loadsAnyRowsOfFilesWithManyPages(String name) {
        ParquetFile file = new ParquetFile(Shared.path("corpus/parquet-testing/data/" + name + ".parquet"));
        file.checkRandomSelections(file.columns(), file.rows(), 4);
    }
}
