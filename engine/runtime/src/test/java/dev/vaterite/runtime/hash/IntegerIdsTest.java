package dev.vaterite.runtime.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntegerIdsTest {
    @ParameterizedTest
    @ValueSource(longs = {0, Long.MIN_VALUE, Long.MAX_VALUE, -1000})
    void idsFollowFirstAppearanceAsTheRangeWidens(long origin) {
        Random random = new Random(origin);
        KeyTable table = new KeyTable(List.of(DataType.BIGINT));
        Map<Long, Integer> expected = new HashMap<>();
        for (int batch = 0; batch < 100; batch++) {
            int spread = (int) Math.pow(1.18, batch);
            List<Long> keys = random.ints(300, 0, spread)
                    .mapToObj(distance ->
                            random.nextInt(9) == 0 ? null : (Long) (origin > 0 ? origin - distance : origin + distance))
                    .toList();
            int[] ids = new int[keys.size()];
            table.insert(new Vector[] {JavaValues.toVector(DataType.BIGINT, keys)}, ids.length, ids);
            assertThat(ids)
                    .isEqualTo(keys.stream()
                            .mapToInt(key -> expected.computeIfAbsent(key, unseen -> expected.size()))
                            .toArray());
        }
    }
}
