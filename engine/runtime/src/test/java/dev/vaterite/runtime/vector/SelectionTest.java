package dev.vaterite.runtime.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SelectionTest {
    @ParameterizedTest
    @ValueSource(doubles = {0, 0.0002, 0.01, 0.03, 0.5, 0.99, 1})
    void findsTheRowsOfSparseAndDenseMasks(double share) {
        Random random = new Random(1);
        for (int size : new int[] {0, 1, 5, 100, Batch.ROWS, 3 * Batch.ROWS + 1}) {
            boolean[] mask = new boolean[size + 7];
            for (int row = 0; row < mask.length; row++) {
                mask[row] = random.nextDouble() < share;
            }
            for (boolean wanted : List.of(true, false)) {
                Selection found = Selection.where(mask, wanted, size);
                assertThat(Arrays.copyOf(found.positions(), found.count()))
                        .isEqualTo(IntStream.range(0, size)
                                .filter(row -> mask[row] == wanted)
                                .toArray());
                assertThat(found.isAll()).isEqualTo(found.count() == size);
            }
        }
    }
}
