package dev.vaterite.runtime.write.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.variant.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.junit.jupiter.api.Test;

class HybridRunsTest {
    @Test
    void theLibraryDecodesEveryWidthAndMixOfRuns() throws IOException {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            int width = 1 + round % 24;
            int[] numbers = new int[1 + random.nextInt(400)];
            for (int at = 0; at < numbers.length; ) {
                int end = Math.min(numbers.length, at + 1 + random.nextInt(random.nextInt(8) == 0 ? 100 : 2));
                Arrays.fill(numbers, at, end, random.nextInt(1 << width));
                at = end;
            }
            ByteSink out = new ByteSink(0);
            HybridRuns.appendIds(numbers, width, out);
            assertThat(decode(out, width, numbers.length)).isEqualTo(numbers);
            if (width <= Byte.SIZE) {
                ByteSink levels = new ByteSink(0);
                Arrays.stream(numbers).forEach(levels::append);
                out.clear();
                HybridRuns.appendLevels(levels, width, out);
                assertThat(decode(out, width, numbers.length)).isEqualTo(numbers);
            }
        }
    }

    private static int[] decode(ByteSink bytes, int width, int count) throws IOException {
        InputStream in = new ByteArrayInputStream(bytes.toByteArray());
        RunLengthBitPackingHybridDecoder decoder = new RunLengthBitPackingHybridDecoder(width, in);
        int[] numbers = new int[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = decoder.readInt();
        }
        assertThat(in).isEmpty();
        return numbers;
    }
}
