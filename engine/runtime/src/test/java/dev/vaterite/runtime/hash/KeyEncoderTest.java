package dev.vaterite.runtime.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.spill.RandomRows;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class KeyEncoderTest {
    @Test
    void keysCompareAsRowsDo() {
        RandomRows source = new RandomRows(1);
        for (DataType type : RandomRows.TYPES) {
            for (int direction = 0; direction < 4; direction++) {
                List<DataType> types = List.of(type, DataType.VARCHAR, DataType.BIGINT);
                List<List<Object>> rows = source.numberedRows(types, 80, 30);
                List<SortKey> order = List.of(
                        new SortKey(new Expr.Column(0, type), direction % 2 == 0, direction < 2),
                        new SortKey(new Expr.Column(1, DataType.VARCHAR), direction < 2, false));
                Vector[] columns = new Vector[2];
                Arrays.setAll(
                        columns,
                        i -> JavaValues.toVector(
                                types.get(i),
                                rows.stream().map(row -> row.get(i)).toList()));
                BytesVector keys = KeyEncoder.encode(order, columns, rows.size());
                Comparator<List<Object>> expected = RandomRows.order(order);
                for (int i = 0; i < rows.size(); i++) {
                    for (int j = 0; j < i; j++) {
                        assertThat(Integer.signum(Arrays.compareUnsigned(keys.bytes(i), keys.bytes(j))))
                                .as("%s against %s", rows.get(i), rows.get(j))
                                .isEqualTo(Integer.signum(expected.compare(rows.get(i), rows.get(j))));
                    }
                }
            }
        }
    }

    @Test
    void mapsAreEqualWhateverTheOrderOfTheirEntries() {
        Map<String, Long> backwards = new LinkedHashMap<>();
        backwards.put("b", 2L);
        backwards.put("a", 1L);
        Map<String, Long> forwards = new LinkedHashMap<>();
        forwards.put("a", 1L);
        forwards.put("b", 2L);
        BytesVector keys = KeyEncoder.encode(JavaValues.toVector(
                DataType.map(DataType.VARCHAR, DataType.BIGINT),
                Arrays.asList(backwards, forwards, Map.of("a", 2L, "b", 1L), null)));
        assertThat(keys.bytes(0)).isEqualTo(keys.bytes(1)).isNotEqualTo(keys.bytes(2));
        assertThat(keys.isNull(3)).isTrue();
    }
}
