package dev.vaterite.variant;

import static dev.vaterite.variant.CodecAssertions.assertFails;
import static dev.vaterite.variant.Variant.parseJson;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class VariantTest {
    record Point(int x, List<String> tags) {}

    @Test
    void opensBuffersOfEveryKindWithoutMovingThem() {
        Variant value = parseJson("{\"a\":[1,2]}");
        for (ByteBuffer buffer : List.of(ByteBuffer.allocate(64).position(3).slice(), ByteBuffer.allocateDirect(64))) {
            buffer.put((byte) 0).put(value.valueBytes()).flip().position(1);
            assertThat(Variant.of(ByteBuffer.wrap(value.metadataBytes()).asReadOnlyBuffer(), buffer))
                    .isEqualTo(value);
            assertThat(buffer.position()).isEqualTo(1);
        }
    }

    @Test
    void gettersConvertOnlyWhereNothingIsLost() {
        assertThat(parseJson("12.00").getLong()).isEqualTo(12);
        assertThat(parseJson("0.1").getDouble()).isEqualTo(0.1);
        assertFails(ErrorCode.INVALID_CAST, "1.5", () -> parseJson("1.5").getLong());
        assertFails(ErrorCode.TYPE_MISMATCH, "STRING", () -> parseJson("\"1\"").getLong());
        assertFails(
                ErrorCode.TYPE_MISMATCH,
                "DATE",
                () -> Variant.fromJava(LocalDate.EPOCH).getLong());
        assertFails(
                ErrorCode.TYPE_MISMATCH, "not a string", () -> parseJson("1").getString());
        assertThat(parseJson("{\"😀\":1,\"｡\":2}").fields().keySet()).containsExactly("｡", "😀");
    }

    @Test
    void javaObjectsGoThroughJackson() throws IOException {
        ObjectMapper mapper = new ObjectMapper();
        Point point = new Point(1, List.of("a"));
        Variant value = Variant.fromTree(mapper.valueToTree(point));
        assertThat(value).hasToString("{\"tags\":[\"a\"],\"x\":1}");
        assertThat(mapper.treeToValue(value.toTree(), Point.class)).isEqualTo(point);
        assertFails(ErrorCode.INVALID_ARGUMENT, "valueToTree", () -> Variant.fromJava(point));
    }

    @Test
    void javaValuesThatDoNotFitAreRefused() {
        assertThat(Variant.fromJava(new Object[] {new int[] {1}, 'c', KeyOrder.UTF8, BigInteger.TEN}))
                .hasToString("[[1],\"c\",\"UTF8\",10]");
        List<Object> cycle = new ArrayList<>();
        cycle.add(cycle);
        assertFails(ErrorCode.LIMIT_EXCEEDED, "nest", () -> Variant.fromJava(cycle));
        assertFails(ErrorCode.NUMERIC_OVERFLOW, "timestamp", () -> Variant.fromJava(Instant.MAX));
        assertFails(ErrorCode.INVALID_ARGUMENT, "key", () -> Variant.fromJava(Map.of(1, 1)));
    }
}
