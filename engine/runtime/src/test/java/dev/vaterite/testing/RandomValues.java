package dev.vaterite.testing;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.Variant;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/** Seeded values of SQL types, in the classes of {@link JavaValues}, with each type's extremes among them. */
final class RandomValues {
    private static final double[] SPECIAL = {0.0, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN};

    private final Random random;
    private final RandomDocuments documents;

    RandomValues(long seed) {
        this.random = new Random(seed);
        this.documents = RandomDocuments.ofJson(seed);
    }

    Object nextOrNull(DataType type) {
        return random.nextInt(5) == 0 ? null : next(type);
    }

    private Object next(DataType type) {
        return switch (type.kind()) {
            case NULL -> null;
            case BOOLEAN -> random.nextBoolean();
            case TINYINT -> signed(8);
            case SMALLINT -> signed(16);
            case INTEGER -> signed(32);
            case BIGINT -> signed(64);
            case DECIMAL ->
                new BigDecimal(
                        new BigInteger(127, random)
                                .remainder(BigInteger.TEN.pow(type.precision()))
                                .multiply(BigInteger.valueOf(random.nextInt(3) - 1)),
                        type.scale());
            case REAL -> (double) (float) floating();
            case DOUBLE -> floating();
            case VARCHAR -> documents.nextText().repeat(1 + random.nextInt(6));
            case VARBINARY -> BigInteger.valueOf(signed(64)).toByteArray();
            case UUID -> new UUID(random.nextLong(), random.nextLong());
            case DATE -> JavaValues.ofLong(type, signed(16));
            case TIME -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000_000L));
            case TIMESTAMP, TIMESTAMP_TZ -> JavaValues.ofLong(type, signed(52));
            case INTERVAL_MONTHS, INTERVAL_MICROS -> JavaValues.ofLong(type, signed(24));
            case VARIANT -> Variant.fromJava(random.nextInt(4) == 0 ? documents.next() : documents.nextObject());
            case ARRAY ->
                Stream.generate(() -> nextOrNull(type.element()))
                        .limit(random.nextInt(4))
                        .toList();
            case ROW ->
                type.fields().stream().map(member -> nextOrNull(member.type())).toList();
            case MAP -> {
                Map<Object, Object> entries = new LinkedHashMap<>();
                for (int i = random.nextInt(4); i > 0; i--) {
                    entries.put(
                            next(type.fields().get(0).type()),
                            nextOrNull(type.fields().get(1).type()));
                }
                yield entries;
            }
        };
    }

    private long signed(int bits) {
        long any = switch (random.nextInt(20)) {
            case 0 -> Long.MIN_VALUE;
            case 1 -> Long.MAX_VALUE;
            default -> random.nextLong() >> random.nextInt(bits);
        };
        return any >> 64 - bits;
    }

    private double floating() {
        return random.nextInt(30) == 0 ? SPECIAL[random.nextInt(SPECIAL.length)] : random.nextGaussian() * 1000;
    }
}
