package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.assertFails;
import static dev.vaterite.variant.CodecAssertions.fromHex;
import static dev.vaterite.variant.Variant.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.testing.RandomDocuments;
import dev.vaterite.testing.ReferenceEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MalformedBytesTest {
    private static final VariantPath DESCENDANTS = VariantPath.parse("$..a[-1,::2]");
    private static final List<Consumer<Variant>> OPERATIONS = List.of(
            Variant::toJson,
            Variant::toJava,
            Variant::toTree,
            Variant::hashCode,
            Variant::normalize,
            Variant::keyOrder,
            value -> IntStream.range(0, 40).forEach(i -> value.get(RandomDocuments.COMMON_KEYS.get(i % 13))),
            value -> value.get(DESCENDANTS),
            value -> value.delete(DESCENDANTS),
            value -> value.merge(value),
            value -> value.contains(value),
            value -> value.stripNulls(true),
            value -> new VariantKeySet(List.of(VariantKey.of("a"))).resolve(value.metadata(), new int[1], 0),
            value -> new VariantBuilder().append(value).build(),
            value -> new VariantBuilder()
                    .reset(value.metadata())
                    .beginObject()
                    .key("new")
                    .append(value)
                    .endObject()
                    .build());

    @Test
    void damageGivesOnlyOurExceptionAndWhatValidatesCanBeRead() {
        mutate(1, 2500);
    }

    @Test
    @Tag("long")
    void muchMoreDamage() {
        mutate(2, 100_000);
    }

    private static void mutate(long seed, int rounds) {
        Random random = new Random(seed);
        RandomDocuments documents = RandomDocuments.ofAllKinds(seed);
        int refused = 0;
        for (int i = 0; i < rounds; i++) {
            Variant sound = ReferenceEncoder.encode(documents.nextObject(), KeyOrder.values()[i % 3], i);
            byte[] metadata = i % 4 == 0 ? damage(sound.metadataBytes(), random) : sound.metadataBytes();
            byte[] value = i % 4 == 0 ? sound.valueBytes() : damage(sound.valueBytes(), random);
            boolean valid = succeeds(() -> Variant.of(metadata, value).validate());
            refused += valid ? 0 : 1;
            for (Consumer<Variant> operation : OPERATIONS) {
                boolean read = succeeds(() -> operation.accept(Variant.of(metadata, value)));
                assertThat(read || !valid).as("round %d", i).isTrue();
            }
        }
        assertThat(refused).isBetween(rounds / 4, rounds - rounds / 20);
    }

    private static byte[] damage(byte[] bytes, Random random) {
        for (int i = random.nextInt(2); i >= 0; i--) {
            int at = random.nextInt(random.nextBoolean() ? bytes.length : Math.min(bytes.length, 16));
            bytes[at] =
                    (byte) (random.nextBoolean() ? bytes[at] ^ 1 << random.nextInt(8) : random.nextInt(3) * 128 - 1);
        }
        return random.nextInt(10) == 0 ? Arrays.copyOf(bytes, random.nextInt(bytes.length)) : bytes;
    }

    private static boolean succeeds(Runnable action) {
        try {
            action.run();
            return true;
        } catch (VateriteException e) {
            return false;
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            020000, 00, version 2
            c1ffffff7f, 00, within its offsets
            0101000561, 00, within its keys
            01010001ff, 00, not UTF-8
            010000, '', past the end
            010000, 40ffffff7f, past the end
            010000, 1fffffffff, past the end
            010000, 54, unknown primitive type 21
            010000, 05ff, not UTF-8
            010000, 202701000000, scale 39
            010000, 2800ffffffffffffffffffffffffffffff7f, 38 digits
            010000, 44ffffffffffffffff, within a day
            010000, 020100000100, field id 0
            010000, 0301010100, outside
            010000, 030200000100, overlap
            01020001026161, 020200010001020000, duplicate key
            """)
    void theErrorNamesTheCause(String metadata, String value, String cause) {
        assertFails(
                ErrorCode.MALFORMED_VARIANT,
                cause,
                () -> fromHex(metadata, value).validate());
    }

    @Test
    @Timeout(10)
    void sharedChildrenCannotMultiplyTheWork() {
        String value = "00";
        for (int level = 0; level < 50; level++) {
            value = "03020000%02x%s".formatted(value.length() / 2, value);
        }
        Variant bomb = fromHex("010000", value);
        assertFails(ErrorCode.MALFORMED_VARIANT, "overlap", bomb::toJson);
        OPERATIONS.forEach(operation -> succeeds(() -> operation.accept(bomb)));
    }

    @Test
    void aThousandLevelsWorkAndMoreAreRefused() {
        Variant deepest = parseJson("{\"b\":[".repeat(500) + "]}".repeat(500));
        deepest.validate();
        OPERATIONS.forEach(operation -> operation.accept(deepest));
        assertFails(ErrorCode.LIMIT_EXCEEDED, "nest", () -> parseJson("[".repeat(1001) + "]".repeat(1001)));

        int levels = 100_000;
        ByteBuffer bytes = ByteBuffer.allocate(10 * levels + 1).order(ByteOrder.LITTLE_ENDIAN);
        while (bytes.remaining() > 1) {
            bytes.put((byte) 0x0F).put((byte) 1).putInt(0).putInt(bytes.remaining() - 4);
        }
        Variant tooDeep = Variant.of(VariantMetadata.EMPTY.toByteArray(), bytes.array());
        assertFails(ErrorCode.LIMIT_EXCEEDED, "nest", tooDeep::validate);
        OPERATIONS.forEach(operation -> succeeds(() -> operation.accept(tooDeep)));
    }
}
