package dev.vaterite.interop;

import static dev.vaterite.variant.Variant.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.ReferenceEncoder;
import dev.vaterite.testing.Shared;
import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantType;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The codec against Flink's, Spark's and parquet-java's. The table in docs/key-order.md is what this asserts. */
class VariantLibrariesTest {
    private static final List<VariantLibrary> OTHERS =
            List.of(VariantLibrary.FLINK, VariantLibrary.SPARK, VariantLibrary.PARQUET);

    /** Descending, and ending with the two keys on which UTF-8 and UTF-16 disagree. */
    private static String[] keys(int count) {
        return Stream.concat(IntStream.range(2, count).mapToObj(i -> "k" + (10_000 - i)), Stream.of("😀", "｡"))
                .toArray(String[]::new);
    }

    private static Object open(VariantLibrary library, Variant value) {
        return library.open(value.metadataBytes(), value.valueBytes());
    }

    private static long found(VariantLibrary reader, Variant object, String... keys) {
        return Stream.of(keys)
                .filter(key -> reader.find(open(reader, object), key) != null)
                .count();
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 31, 32, 33, 256, 1000})
    void weFindEveryKeyInWhatEachBuilds(int count) {
        String[] keys = keys(count);
        for (VariantLibrary writer : OTHERS) {
            Variant object = writer.asOurs(writer.build(keys));
            object.validate();
            for (int i = 0; i < count; i++) {
                assertThat(Variant.of(object.metadataBytes(), object.valueBytes())
                                .get(keys[i]))
                        .hasToString("" + i);
            }
            assertThat(object.get("😁")).isNull();
            assertThat(object).isEqualTo(VariantLibrary.VATERITE.build(keys));
            assertThat(object.keyOrder()).as(writer.name()).isEqualTo(KeyOrder.UTF16);
        }
    }

    @Test
    void theyMissKeysOnlyInWideObjectsOfAnotherOrder() {
        for (VariantLibrary reader : OTHERS) {
            for (int count : new int[] {31, 32}) {
                Variant ours = (Variant) VariantLibrary.VATERITE.build(keys(count));
                Variant utf16 = ReferenceEncoder.encode(ours.toJava(), KeyOrder.UTF16, 1);
                assertThat(found(reader, ours, keys(count))).as(reader.name()).isEqualTo(31);
                assertThat(found(reader, utf16, keys(count))).as(reader.name()).isEqualTo(count);
            }
        }
    }

    @Test
    void theyMissMostKeysInWhatDuckDbBuilds() throws java.sql.SQLException {
        String[] keys = keys(40);
        String json = Stream.of(keys).map(key -> '"' + key + "\":1").collect(Collectors.joining(",", "{", "}"));
        Variant object;
        try (var connection = java.sql.DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
                var statement = connection.prepareStatement("""
 SELECT hex(p.metadata), hex(p.value)
 FROM (SELECT variant_to_parquet_variant(?::JSON::VARIANT)::STRUCT(metadata BLOB, value BLOB) AS p)""")) {
            statement.setString(1, json);
            var row = statement.executeQuery();
            row.next();
            object = Variant.of(
                    HexFormat.of().parseHex(row.getString(1)), HexFormat.of().parseHex(row.getString(2)));
        }
        assertThat(object.keyOrder()).isEqualTo(KeyOrder.UNSORTED);
        assertThat(found(VariantLibrary.VATERITE, object, keys)).isEqualTo(40);
        assertThat(OTHERS).map(reader -> found(reader, object, keys)).containsOnly(3L);
    }

    @Test
    void eachDecodesWhatWeBuildAndWeWhatEachParses() throws IOException {
        RandomDocuments random = RandomDocuments.ofJson(1);
        for (int i = 0; i < 500; i++) {
            Object document = random.nextObject();
            String json = RandomDocuments.toJson(document);
            Variant ours = parseJson(json);
            for (VariantLibrary library : OTHERS) {
                assertThat(library.asOurs(library.parse(json)))
                        .as(library.name())
                        .isEqualTo(ours);
            }
            for (VariantLibrary library : List.of(VariantLibrary.FLINK, VariantLibrary.SPARK)) {
                assertThat(parseJson(library.print(open(library, ours))))
                        .as(library.name())
                        .isEqualTo(ours);
            }
        }
    }

    @Test
    void parquetJavaDecodesEveryKindThatWeBuild() {
        RandomDocuments random = RandomDocuments.ofAllKinds(2);
        for (int i = 0; i < 1000; i++) {
            Variant ours = Variant.fromJava(random.next());
            assertDecodesAlike(ours, (org.apache.parquet.variant.Variant) open(VariantLibrary.PARQUET, ours));
        }
    }

    @Test
    void theParquetProjectsExamplesDecodeAsInParquetJava() throws IOException {
        List<Path> files;
        try (Stream<Path> all = Files.list(Shared.path("corpus/parquet-testing/variant"))) {
            files = all.filter(file -> file.toString().endsWith(".value")).toList();
        }
        assertThat(files).hasSize(29);
        for (Path file : files) {
            byte[] metadata = Files.readAllBytes(
                    file.resolveSibling(file.getFileName().toString().replace(".value", ".metadata")));
            Variant ours = Variant.of(metadata, Files.readAllBytes(file));
            ours.validate();
            assertDecodesAlike(ours, new org.apache.parquet.variant.Variant(Files.readAllBytes(file), metadata));
        }
    }

    private static void assertDecodesAlike(Variant ours, org.apache.parquet.variant.Variant theirs) {
        if (ours.type() == VariantType.OBJECT) {
            assertThat(theirs.numObjectElements()).isEqualTo(ours.size());
            for (int i = 0; i < ours.size(); i++) {
                assertDecodesAlike(ours.get(theirs.getFieldAtIndex(i).key), theirs.getFieldAtIndex(i).value);
            }
        } else if (ours.type() == VariantType.ARRAY) {
            assertThat(theirs.numArrayElements()).isEqualTo(ours.size());
            for (int i = 0; i < ours.size(); i++) {
                assertDecodesAlike(ours.get(i), theirs.getElementAtIndex(i));
            }
        } else {
            assertThat(ours.toJava() instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : ours.toJava())
                    .isEqualTo(scalar(theirs));
        }
    }

    private static Object scalar(org.apache.parquet.variant.Variant value) {
        return switch (value.getType()) {
            case BOOLEAN -> value.getBoolean();
            case BYTE, SHORT, INT, LONG -> value.getLong();
            case DECIMAL4, DECIMAL8, DECIMAL16 -> value.getDecimal();
            case DOUBLE -> value.getDouble();
            case FLOAT -> value.getFloat();
            case STRING -> value.getString();
            case BINARY -> value.getBinary();
            case UUID -> value.getUUID();
            case DATE -> LocalDate.ofEpochDay(value.getInt());
            case TIME -> LocalTime.ofNanoOfDay(1000 * value.getLong());
            case TIMESTAMP_TZ -> fromMicros(value.getLong());
            case TIMESTAMP_NTZ -> LocalDateTime.ofInstant(fromMicros(value.getLong()), ZoneOffset.UTC);
            case TIMESTAMP_NANOS_TZ -> Instant.ofEpochSecond(0, value.getLong());
            case TIMESTAMP_NANOS_NTZ ->
                LocalDateTime.ofInstant(Instant.ofEpochSecond(0, value.getLong()), ZoneOffset.UTC);
            default -> null;
        };
    }

    private static Instant fromMicros(long micros) {
        return Instant.ofEpochSecond(micros / 1_000_000, micros % 1_000_000 * 1000);
    }
}
