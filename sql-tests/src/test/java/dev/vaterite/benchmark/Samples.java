package dev.vaterite.benchmark;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The benchmarks' invented inputs. Each comes in {@link #VARIETY} versions, which a benchmark takes in turn. */
final class Samples {
    static final int VARIETY = 16;

    private Samples() {}

    /** Even numbers are keys that objects hold, and odd ones fall between them. */
    static String key(int number, boolean emoji) {
        return (emoji ? "😀_" : "field_") + number;
    }

    /** The keys of an object, shuffled. Every fourth starts with an emoji; UTF-8 and UTF-16 agree on their order. */
    static String[] keys(int count, int version) {
        List<String> keys = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            keys.add(key(2 * i, i % 4 == 0));
        }
        Collections.shuffle(keys, new Random(version));
        return keys.toArray(String[]::new);
    }

    static String document(String kind, int version) {
        Random random = new Random(version);
        return switch (kind) {
            case "event" -> event(random);
            case "order" -> order(random);
            default ->
                Stream.of(keys(256, version))
                        .map(key -> '"' + key + "\":" + random.nextInt(100_000))
                        .collect(Collectors.joining(",", "{", "}"));
        };
    }

    /** About 480 bytes, mostly strings. */
    private static String event(Random random) {
        return """
                {"did":"did:plc:%s","time_us":%s,"kind":"commit","commit":{"rev":"%s","operation":"create",\
                "collection":"feed.like","rkey":"%s","record":{"$type":"feed.like","createdAt":"2024-11-21T16:25:49.012Z",\
                "subject":{"cid":"%s","uri":"at://did:plc:%s/feed.post/%s"}},"cid":"%s"}}""".formatted(
                        word(random, 24),
                        1_732_206_349_000_000L + random.nextInt(),
                        word(random, 13),
                        word(random, 13),
                        word(random, 59),
                        word(random, 24),
                        word(random, 13),
                        word(random, 59));
    }

    /** Decimals, an array of objects, and some text that is escaped or not ASCII. */
    private static String order(Random random) {
        String items = Stream.generate(() -> "{\"sku\":\"%s\",\"qty\":%s,\"price\":%s}"
                        .formatted(word(random, 5), random.nextInt(10), BigDecimal.valueOf(random.nextInt(40_000), 2)))
                .limit(3 + random.nextInt(5))
                .collect(Collectors.joining(","));
        return """
                {"id":%s,"day":"2023-11-20","paid":true,"coupon":null,"total":%s,"note":"ring \\"twice\\"",\
                "ship":{"city":"Zürich","zip":"%s"},"items":[%s]}""".formatted(
                random.nextInt(1_000_000), BigDecimal.valueOf(random.nextInt(400_000), 2), word(random, 4), items);
    }

    private static String word(Random random, int length) {
        return random.ints(length, 'a', 'z' + 1).mapToObj(Character::toString).collect(Collectors.joining());
    }
}
