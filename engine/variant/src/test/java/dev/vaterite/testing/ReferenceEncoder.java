package dev.vaterite.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.Variant;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Encodes a document of {@link RandomDocuments} without the codec's builder, taking the liberties that other writers
 * take: any order of fields and of values, wider numbers than needed, keys under several ids, and a false
 * {@code sorted_strings}.
 */
public final class ReferenceEncoder {
    private final KeyOrder order;
    private final Random random;
    private final List<String> dictionary = new ArrayList<>();
    private final Map<String, Integer> ids = new HashMap<>();

    private ReferenceEncoder(KeyOrder order, long seed) {
        this.order = order;
        this.random = new Random(seed);
    }

    /** The document with its fields in this order; {@code UNSORTED} shuffles them. */
    public static Variant encode(Object document, KeyOrder order, long seed) {
        ReferenceEncoder encoder = new ReferenceEncoder(order, seed);
        byte[] value = encoder.value(document);
        return Variant.of(encoder.metadata(), value);
    }

    private byte[] metadata() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        List<Integer> offsets = new ArrayList<>(List.of(0));
        for (String key : dictionary) {
            text.writeBytes(key.getBytes(UTF_8));
            offsets.add(text.size());
        }
        int width = width(Math.max(text.size(), dictionary.size()));
        int header = 1 | random.nextInt(2) << 4 | width - 1 << 6;
        return join(header, number(dictionary.size(), width), numbers(offsets, width), text.toByteArray());
    }

    private byte[] value(Object value) {
        if (value instanceof Map<?, ?> fields) {
            List<String> keys = new ArrayList<>(
                    fields.keySet().stream().map(String.class::cast).toList());
            Collections.shuffle(keys, random);
            keys.forEach(this::addKey);
            if (order != KeyOrder.UNSORTED) {
                keys.sort(order == KeyOrder.UTF8 ? RandomDocuments.UTF8_ORDER : Comparator.naturalOrder());
            }
            return container(
                    keys.stream().map(ids::get).toList(),
                    keys.stream().map(fields::get).toList());
        }
        return value instanceof List<?> elements ? container(null, elements) : scalar(value);
    }

    private void addKey(String key) {
        if (!ids.containsKey(key) || random.nextInt(8) == 0) {
            dictionary.addAll(Collections.nCopies(random.nextInt(8) == 0 ? 2 : 1, key));
            ids.put(key, dictionary.size() - 1);
        }
    }

    private byte[] container(List<Integer> fieldIds, List<?> children) {
        List<Integer> layout =
                new ArrayList<>(IntStream.range(0, children.size()).boxed().toList());
        if (fieldIds != null) {
            Collections.shuffle(layout, random);
        }
        Integer[] offsets = new Integer[children.size() + 1];
        ByteArrayOutputStream values = new ByteArrayOutputStream();
        for (int index : layout) {
            offsets[index] = values.size();
            values.writeBytes(value(children.get(index)));
        }
        offsets[children.size()] = values.size();
        int large = children.size() > 255 || random.nextInt(8) == 0 ? 1 : 0;
        int width = width(values.size());
        int idWidth = width(dictionary.size());
        return join(
                (fieldIds == null ? 3 | large << 4 : 2 | large << 6 | idWidth - 1 << 4) | width - 1 << 2,
                number(children.size(), 1 + 3 * large),
                numbers(fieldIds == null ? List.of() : fieldIds, idWidth),
                numbers(List.of(offsets), width),
                values.toByteArray());
    }

    private byte[] scalar(Object value) {
        if (value == null) {
            return join(0);
        } else if (value instanceof Boolean flag) {
            return join(flag ? 1 << 2 : 2 << 2);
        } else if (value instanceof Long integer) {
            int power = atLeast(BigInteger.valueOf(integer), 0, 3);
            return join(3 + power << 2, number(integer, 1 << power));
        } else if (value instanceof BigDecimal decimal) {
            int power = atLeast(decimal.unscaledValue(), 2, 4);
            return join(6 + power << 2, number(decimal.scale(), 1), number(decimal.unscaledValue(), 1 << power));
        } else if (value instanceof Double real) {
            return join(7 << 2, number(Double.doubleToRawLongBits(real), 8));
        } else if (value instanceof Float real) {
            return join(14 << 2, number(Float.floatToRawIntBits(real), 4));
        } else if (value instanceof String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            boolean isShort = utf8.length < 64 && random.nextInt(8) > 0;
            return isShort ? join(utf8.length << 2 | 1, utf8) : join(16 << 2, number(utf8.length, 4), utf8);
        } else if (value instanceof byte[] bytes) {
            return join(15 << 2, number(bytes.length, 4), bytes);
        } else if (value instanceof LocalDate date) {
            return join(11 << 2, number(date.toEpochDay(), 4));
        } else if (value instanceof LocalTime time) {
            return join(17 << 2, number(time.toNanoOfDay() / 1000, 8));
        } else if (value instanceof LocalDateTime local) {
            return timestamp(local.toInstant(ZoneOffset.UTC), 13);
        } else if (value instanceof Instant instant) {
            return timestamp(instant, 12);
        }
        return join(20 << 2, HexFormat.of().parseHex(value.toString().replace("-", "")));
    }

    private byte[] timestamp(Instant instant, int microsType) {
        BigInteger nanos = BigInteger.valueOf(instant.getEpochSecond())
                .multiply(BigInteger.TEN.pow(9))
                .add(BigInteger.valueOf(instant.getNano()));
        return nanos.bitLength() < 64 && (instant.getNano() % 1000 != 0 || random.nextBoolean())
                ? join(microsType + 6 << 2, number(nanos, 8))
                : join(microsType << 2, number(nanos.divide(BigInteger.valueOf(1000)), 8));
    }

    /** The logarithm of a width in bytes that holds the number. */
    private int atLeast(BigInteger number, int least, int most) {
        int power = least;
        while (power < most && (number.bitLength() >= 8 << power || random.nextInt(4) == 0)) {
            power++;
        }
        return power;
    }

    private int width(int greatest) {
        int needed = Math.max(1, (BigInteger.valueOf(greatest).bitLength() + 7) / 8);
        return random.nextBoolean() ? needed : random.nextInt(needed, 5);
    }

    private static byte[] numbers(List<Integer> values, int width) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        values.forEach(value -> out.writeBytes(number(value, width)));
        return out.toByteArray();
    }

    private static byte[] number(long value, int width) {
        return number(BigInteger.valueOf(value), width);
    }

    private static byte[] number(BigInteger value, int width) {
        byte[] bytes = new byte[width];
        for (int i = 0; i < width; i++) {
            bytes[i] = value.shiftRight(8 * i).byteValue();
        }
        return bytes;
    }

    private static byte[] join(int header, byte[]... parts) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(header);
        Stream.of(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}
