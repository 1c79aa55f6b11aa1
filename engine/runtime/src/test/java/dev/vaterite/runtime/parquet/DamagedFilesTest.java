package dev.vaterite.runtime.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.Exprs;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VariantPath;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.format.AesGcmV1;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.EncryptionAlgorithm;
import org.apache.parquet.format.FieldRepetitionType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bad file gives an error that names it. */
class DamagedFilesTest {
    private static final List<String> PATHS = List.of("$.a", "$.c.b", "$[0]", "$[1].d", "$.user.id", "$.items[0].sku");

    @TempDir
    Path folder;

    private ParquetFile file(String name, byte[] bytes) throws IOException {
        return new ParquetFile(Files.write(folder.resolve(name), bytes));
    }

    private static HandMadeFile oneNumber() throws IOException {
        return new HandMadeFile(FieldRepetitionType.REQUIRED)
                .page(1, Encoding.RLE, Encoding.PLAIN, HandMadeFile.plain(List.of(1)));
    }

    private ParquetFile withFooter(String name, byte[] footer, String magic) throws IOException {
        byte[] ends = magic.getBytes(StandardCharsets.US_ASCII);
        return file(
                name,
                ByteBuffer.allocate(footer.length + 12)
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .put(ends)
                        .put(footer)
                        .putInt(footer.length)
                        .put(ends)
                        .array());
    }

    @Test
    void refusesWhatIsNotParquet() throws IOException {
        assertThatThrownBy(file("empty.parquet", new byte[0])::rows)
                .hasMessageContainingAll("empty.parquet", "too short");
        assertThatThrownBy(file("zeros.parquet", new byte[99])::rows)
                .hasMessageContainingAll("zeros.parquet", "cut short");
    }

    @Test
    void refusesEncryptedFilesByName() throws IOException {
        assertThatThrownBy(withFooter("secret.parquet", new byte[20], "PARE")::rows)
                .hasMessageContainingAll("secret.parquet", "encrypted");
        ParquetFile columnsOnly = oneNumber()
                .write(
                        folder.resolve("columns.parquet"),
                        1,
                        footer -> footer.setEncryption_algorithm(EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1())));
        assertThatThrownBy(columnsOnly::rows).hasMessageContainingAll("columns.parquet", "encrypted");
    }

    @ParameterizedTest
    @ValueSource(ints = {0xFC, 0x19, 0x1A, 0x1B})
    void refusesFootersThatNestWithoutEnd(int opener) throws IOException {
        byte[] footer = new byte[1 << 20];
        Arrays.fill(footer, (byte) opener);
        assertThatThrownBy(withFooter("deep.parquet", footer, "PAR1")::rows)
                .hasMessageContainingAll("deep.parquet", "the footer is damaged");
    }

    @Test
    void refusesAListThatClaimsMoreThanTheFooterHolds() throws IOException {
        byte[] schemaOfTwoBillion = HexFormat.of().parseHex("29fcf0ffffff07");
        assertThatThrownBy(withFooter("long.parquet", schemaOfTwoBillion, "PAR1")::rows)
                .hasMessageContaining("the footer is damaged");
    }

    @Test
    void refusesASchemaThatIsTooDeep() throws IOException {
        FieldRepetitionType[] groups = new FieldRepetitionType[20_000];
        Arrays.fill(groups, FieldRepetitionType.OPTIONAL);
        assertThatThrownBy(new HandMadeFile(groups).write(folder.resolve("deep.parquet"), 0)::rows)
                .hasMessageStartingWith("LIMIT_EXCEEDED");
    }

    @Test
    void verifiesChecksums() throws IOException {
        byte[] bytes = Files.readAllBytes(
                Shared.path("corpus/parquet-testing/data/datapage_v1-uncompressed-checksum.parquet"));
        bytes[500] ^= 1;
        assertThatThrownBy(file("flipped.parquet", bytes)::rows)
                .hasMessageContainingAll("flipped.parquet, column a", "checksum");
    }

    @Test
    void noticesAFileThatIsReplacedBeforeItIsRead() throws IOException {
        ParquetFile file = oneNumber().write(folder.resolve("replaced.parquet"), 1);
        try (QueryContext context = ParquetFile.context(1)) {
            Split split = file.splits(file.columns(), List.of(), context).get(0);
            Files.write(file.path(), new byte[500]);
            assertThatThrownBy(() -> Pipeline.drain(split.open(), context, Batch::columns))
                    .hasMessageContainingAll("replaced.parquet", "changed");
        }
    }

    @Test
    @Timeout(120)
    void mutatedFilesGiveAnAnswerOrOurError() throws IOException {
        mutate(1, 12);
    }

    @Test
    @Tag("long")
    void manyMutatedFilesGiveAnAnswerOrOurError() throws IOException {
        mutate(2, 500);
    }

    private void mutate(long seed, int timesEach) throws IOException {
        Random random = new Random(seed);
        List<String> faults = new ArrayList<>();
        for (Path source : ParquetFile.filesIn(Shared.path("corpus"), ".parquet")) {
            byte[] original = Files.readAllBytes(source);
            for (int attempt = 0; attempt < (original.length > 80_000 ? timesEach / 10 : timesEach); attempt++) {
                byte[] bytes = original.clone();
                for (int change = random.nextInt(3); change >= 0; change--) {
                    int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 300));
                    bytes[at] = (byte) (random.nextBoolean() ? random.nextInt() : bytes[at] ^ 1 << random.nextInt(8));
                }
                ParquetFile file = file("mutant.parquet", bytes);
                try (QueryContext context = ParquetFile.context(2)) {
                    List<ScanColumn> columns = new ArrayList<>(file.columns());
                    List<Expr> filters = new ArrayList<>();
                    if (attempt % 2 == 1) {
                        columns.replaceAll(column -> column.type().is(Kind.VARIANT)
                                ? new ScanColumn(
                                        column.column(),
                                        List.of(),
                                        VariantPath.parse(PATHS.get(random.nextInt(PATHS.size()))),
                                        Shape.WHOLE)
                                : column);
                        Exprs.columns(new ScanRequest(columns, filters).types()).stream()
                                .filter(column -> column.type().kind().isNumber()
                                        || column.type().is(Kind.VARIANT))
                                .forEach(column -> filters.add(Exprs.call(
                                        Functions.BUILTIN.scalar(">"),
                                        List.of(column, new Expr.Literal(0L, DataType.BIGINT)))));
                    }
                    file.scan(
                            columns,
                            filters,
                            context,
                            batch -> Stream.of(batch.columns()).forEach(DamagedFilesTest::touch));
                } catch (VateriteException e) {
                    assertThat(e.code()).isNotIn(ErrorCode.INTERNAL, ErrorCode.OUT_OF_MEMORY);
                    assertThat(e).hasMessageContaining("mutant.parquet");
                } catch (RuntimeException e) {
                    faults.add(source.getFileName() + " " + e + " "
                            + Arrays.stream(e.getStackTrace()).limit(5).toList());
                }
            }
        }
        assertThat(faults).isEmpty();
    }

    /** Visits every slice. Damage inside a variant comes to light only now, when the reader no longer has a say. */
    private static void touch(Vector column) {
        try {
            column.flat().copy();
        } catch (VateriteException e) {
            assertThat(e.code()).isNotEqualTo(ErrorCode.INTERNAL);
        }
    }
}
