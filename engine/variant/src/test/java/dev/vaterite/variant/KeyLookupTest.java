package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.fromHex;
import static dev.vaterite.variant.Variant.parseJson;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.ReferenceEncoder;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyLookupTest {
    @Test
    void keysCompareAsTheirUnsignedUtf8Bytes() {
        RandomDocuments random = RandomDocuments.ofJson(1);
        for (int i = 0; i < 50_000; i++) {
            byte[] left = random.nextText().getBytes(UTF_8);
            byte[] right = random.nextText().getBytes(UTF_8);
            byte[] both = ByteBuffer.allocate(left.length + right.length)
                    .put(left)
                    .put(right)
                    .array();
            assertThat(Integer.signum(Utf8.compare(both, 0, left.length, both, left.length, right.length)))
                    .isEqualTo(Integer.signum(Arrays.compareUnsigned(left, right)));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8, 16, 17, 31, 32, 33, 255, 256, 1000})
    void everyWayOfLookingUpFindsExactlyTheKeysThatAreThere(int size) {
        for (int seed = 0; seed < (size < 100 ? 12 : 2); seed++) {
            RandomDocuments random = RandomDocuments.ofJson(seed);
            Set<String> distinct = new java.util.LinkedHashSet<>(List.of("😀", "｡"));
            while (distinct.size() < size + 40) {
                distinct.add(random.nextText());
            }
            List<String> names = List.copyOf(distinct);
            Map<String, Object> fields = new HashMap<>();
            names.subList(0, size).forEach(name -> fields.put(name, (long) fields.size()));
            // Half of the absent keys are in the dictionary, for a neighbour.
            Map<String, Object> neighbour = new TreeMap<>();
            names.subList(size / 2, size + 20).forEach(name -> neighbour.put(name, true));
            for (KeyOrder order : KeyOrder.values()) {
                check(
                        ReferenceEncoder.encode(List.of(neighbour, fields), order, seed)
                                .get(1),
                        names,
                        fields);
            }
            check(Variant.fromJava(fields), names, fields);
        }
    }

    private static void check(Variant object, List<String> names, Map<String, Object> fields) {
        VariantMetadata metadata = object.metadata();
        VariantKeySet keys =
                new VariantKeySet(names.stream().map(VariantKey::of).toList());
        int[] resolved = new int[1 + keys.size()];
        keys.resolve(metadata, resolved, 1);
        for (int i = 0; i < keys.size(); i++) {
            VariantKey key = keys.key(i);
            VariantMetadata unused = VariantMetadata.of(metadata.bytes(), metadata.offset(), metadata.length());
            int position = key.findResolved(resolved[1 + i], metadata, object.bytes(), object.offset(), object.limit());
            Variant expected = fields.containsKey(names.get(i)) ? Variant.fromJava(fields.get(names.get(i))) : null;
            assertThat(key.resolve(metadata)).isEqualTo(resolved[1 + i]);
            assertThat(Arrays.asList(
                            object.get(names.get(i)),
                            object.get(key),
                            object.get(VariantPath.ROOT.field(names.get(i))),
                            Variant.of(unused, object.bytes(), object.offset(), object.length())
                                    .get(names.get(i)),
                            Variant.of(metadata, object.bytes(), object.offset(), object.length())
                                    .get(key),
                            position < 0 ? null : object.at(position)))
                    .containsOnly(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 31, 32, 300})
    void aKeyWithAnUnpairedSurrogateIsFoundAsAQuestionMark(int others) {
        VariantBuilder builder =
                new VariantBuilder().beginObject().key("k\uD800").appendLong(7);
        for (int i = 0; i < others; i++) {
            builder.key("k" + i).appendNull();
        }
        Variant object = builder.endObject().build();
        for (int repeat = 0; repeat < 50; repeat++) {
            assertThat(object.get("k\uD800")).hasToString("7");
            assertThat(object.get("k\uDC00")).hasToString("7");
            assertThat(object.get("k?")).hasToString("7");
        }
    }

    @Test
    void stepsIntoTheWrongKindFindNothing() {
        assertThat(parseJson("[1]").get("a")).isNull();
        assertThat(parseJson("\"a\"").get("a")).isNull();
        assertThat(parseJson("{\"0\":1}").get(0)).isNull();
        assertThat(parseJson("[1]").get(Integer.MIN_VALUE)).isNull();
    }

    @Test
    @Timeout(10)
    void missesOnAWideValueDoNotScan() {
        Map<String, Object> fields = new HashMap<>();
        IntStream.range(0, 100_000).forEach(i -> fields.put("key" + i, i));
        Variant object = Variant.fromJava(List.of(fields, Map.of("other", 1))).get(0);
        for (int i = 0; i < 300_000; i++) {
            assertThat(object.get(i % 2 == 0 ? "other" : "key-" + i)).isNull();
        }
    }

    @Test
    void lookupsOnSlicesAllocateNothing() {
        Map<String, Object> fields = new HashMap<>();
        IntStream.range(0, 300).forEach(i -> fields.put("key" + i, List.of((long) i)));
        Variant object = ReferenceEncoder.encode(fields, KeyOrder.UNSORTED, 1);
        VariantPath[] paths = {VariantPath.parse("$.key7[0]"), VariantPath.parse("$.absent")};
        com.sun.management.ThreadMXBean threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        for (int round = 0; round < 2; round++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int i = 0; i < 10_000; i++) {
                paths[i & 1].find(object.metadata(), object.bytes(), object.offset(), object.limit());
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
        }
        assertThat(allocated).isLessThan(10_000);
    }

    @Test
    void theAuditNamesTheWorstObject() {
        Map<String, Object> special = Map.of("｡", 1L, "😀", 2L, "a", 3L);
        assertThat(ReferenceEncoder.encode(List.of(Map.of("x", special)), KeyOrder.UTF16, 1)
                        .keyOrder())
                .isEqualTo(KeyOrder.UTF16);
        assertThat(ReferenceEncoder.encode(special, KeyOrder.UTF8, 1).keyOrder())
                .isEqualTo(KeyOrder.UTF8);
        assertThat(ReferenceEncoder.encode(Map.of("\uD7FF", 1L, "😀", 2L), KeyOrder.UTF16, 1)
                        .keyOrder())
                .isEqualTo(KeyOrder.UTF8);
        assertThat(fromHex("11020001026261", "020200010001020000").keyOrder()).isEqualTo(KeyOrder.UNSORTED);
        assertThat(parseJson("1").keyOrder()).isEqualTo(KeyOrder.UTF8);
    }
}
