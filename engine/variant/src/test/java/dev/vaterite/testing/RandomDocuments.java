package dev.vaterite.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/**
 * Seeded random documents, as maps, lists and scalars of the classes that {@code Variant.toJava} returns. Keys come
 * mostly from a small awkward set, so that documents share paths and differ in what lies there.
 */
public final class RandomDocuments {
    /** Orders by UTF-8 bytes. */
    public static final Comparator<String> UTF8_ORDER =
            Comparator.comparing(text -> text.getBytes(UTF_8), Arrays::compareUnsigned);

    /** The keys that most fields have. */
    public static final List<String> COMMON_KEYS = List.of(
            "a", "b", "c", "id", "ID", "", "a b", "a.b", "é", "｡", "😀", "a_rather_long_key_1", "a_rather_long_key_2");

    /** Each end of each UTF-8 length, both sides of the surrogates, and what JSON escapes. */
    private static final int[] CODE_POINTS = {
        0, 1, '\n', 0x1F, ' ', '"', '\\', '?', 'a', 'b', 0x7F, 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFF61, 0xFFFF,
        0x10000, 0x1F600, 0x10FFFF
    };

    private static final ObjectMapper MAPPER = new ObjectMapper();

    private final Random random;
    private final boolean allKinds;

    private RandomDocuments(long seed, boolean allKinds) {
        this.random = new Random(seed);
        this.allKinds = allKinds;
    }

    /** Documents that JSON holds exactly: nulls, Booleans, Longs, BigDecimals and Strings. */
    public static RandomDocuments ofJson(long seed) {
        return new RandomDocuments(seed, false);
    }

    /** Documents that also have floats, doubles, binaries, dates, times, timestamps and UUIDs. */
    public static RandomDocuments ofAllKinds(long seed) {
        return new RandomDocuments(seed, true);
    }

    /** Any value, up to four levels deep. */
    public Object next() {
        return value(4);
    }

    /** An object, up to four levels deep. */
    public Map<String, Object> nextObject() {
        return object(4);
    }

    /** A document of {@link #ofJson} as Jackson writes it, with decimals in plain notation. */
    public static String toJson(Object document) {
        try {
            return MAPPER.writer()
                    .with(com.fasterxml.jackson.core.StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
                    .writeValueAsString(document);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Short text from awkward code points, often after a prefix that other texts share. */
    public String nextText() {
        StringBuilder text = new StringBuilder("x".repeat(random.nextBoolean() ? 0 : random.nextInt(20)));
        for (int i = random.nextInt(5); i > 0; i--) {
            text.appendCodePoint(CODE_POINTS[random.nextInt(CODE_POINTS.length)]);
        }
        return text.toString();
    }

    private Object value(int levels) {
        int choice = levels == 0 ? 9 : random.nextInt(10);
        if (choice < 2) {
            return object(levels);
        }
        if (choice < 4) {
            List<Object> elements = new ArrayList<>();
            int count = count();
            while (elements.size() < count) {
                elements.add(value(count > 8 ? 0 : levels - 1));
            }
            return elements;
        }
        return nextScalar();
    }

    private Map<String, Object> object(int levels) {
        Map<String, Object> fields = new LinkedHashMap<>();
        int count = count();
        while (fields.size() < count) {
            String key = random.nextInt(5) == 0 ? nextText() : COMMON_KEYS.get(random.nextInt(COMMON_KEYS.size()));
            fields.put(key, value(count > 8 ? 0 : levels - 1));
        }
        return fields;
    }

    private int count() {
        int choice = random.nextInt(200);
        return choice == 0 ? 254 + random.nextInt(4) : choice < 6 ? 30 + random.nextInt(5) : random.nextInt(7);
    }

    /** Any value but an object or array. */
    public Object nextScalar() {
        return switch (random.nextInt(allKinds ? 17 : 8)) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2 -> (long) random.nextInt(5);
            case 3 -> anyLong();
            case 4 -> decimal();
            case 5 -> "s" + random.nextInt(5);
            case 6 -> nextText();
            case 7 -> nextText() + "y".repeat(40 + random.nextInt(30));
            case 8 -> Double.longBitsToDouble(random.nextLong());
            case 9 -> random.nextInt(2000) / 100.0;
            case 10 -> random.nextBoolean() ? Float.intBitsToFloat(random.nextInt()) : random.nextInt(2000) / 100f;
            case 11 -> BigInteger.valueOf(anyLong()).toByteArray();
            case 12 -> LocalDate.ofEpochDay(random.nextInt() >> random.nextInt(32));
            case 13 -> LocalTime.ofNanoOfDay(1000 * random.nextLong(86_400_000_000L));
            case 14 -> LocalDateTime.ofInstant(instant(), ZoneOffset.UTC);
            case 15 -> instant();
            default -> new UUID(random.nextLong(), random.nextLong());
        };
    }

    private long anyLong() {
        return random.nextLong() >> random.nextInt(64);
    }

    /** Ends in a digit other than zero, so that it prints as it is. */
    private BigDecimal decimal() {
        BigInteger unscaled = new BigInteger(random.nextInt(random.nextBoolean() ? 20 : 126), random).setBit(0);
        int scale = 1 + random.nextInt(random.nextBoolean() ? 3 : 38);
        return new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), scale);
    }

    private Instant instant() {
        long count = anyLong();
        return random.nextBoolean()
                ? Instant.ofEpochSecond(0, count)
                : Instant.ofEpochSecond(count / 1_000_000, count % 1_000_000 * 1000);
    }
}
