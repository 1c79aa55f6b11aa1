package dev.vaterite.runtime.library.scalar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vaterite.runtime.function.Arguments;
import dev.vaterite.runtime.function.ScalarFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.library.cast.Casts;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RegistryTest {
    private static final List<DataType> TYPES = List.of(
            DataType.NULL,
            DataType.BOOLEAN,
            DataType.INTEGER,
            DataType.decimal(10, 2),
            DataType.decimal(38, 0),
            DataType.DOUBLE,
            DataType.VARCHAR,
            DataType.VARBINARY,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP_NANOS,
            DataType.TIMESTAMP_TZ,
            DataType.INTERVAL_MICROS,
            DataType.INTERVAL_MONTHS,
            DataType.VARIANT,
            DataType.array(DataType.BIGINT),
            DataType.map(DataType.VARCHAR, DataType.INTEGER));

    @Test
    void everyFunctionIsRegisteredAndSerializable() throws Exception {
        for (ScalarFunction function : ScalarFunctions.all()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(Functions.BUILTIN.scalar(function.name()));
            }
            assertThat(new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject())
                    .isEqualTo(function);
        }
    }

    @Test
    void bindingIsStableAndAsksOnlyForCastsThatExist() {
        List<List<DataType>> calls = new ArrayList<>(List.of(List.of()));
        TYPES.forEach(first -> calls.add(List.of(first)));
        TYPES.forEach(first -> TYPES.forEach(second -> calls.add(List.of(first, second))));
        List<String> faults = new ArrayList<>();
        for (ScalarFunction function : ScalarFunctions.all()) {
            for (List<DataType> types : calls) {
                ScalarFunction.Bound bound;
                try {
                    bound = function.binder().bind(Arguments.of(types));
                } catch (VateriteException e) {
                    assertThat(e.code()).isEqualTo(ErrorCode.TYPE_MISMATCH);
                    continue;
                }
                ScalarFunction.Bound again = function.binder().bind(Arguments.of(bound.parameters()));
                boolean castable = IntStream.range(0, types.size())
                        .allMatch(i ->
                                Casts.canCast(types.get(i), bound.parameters().get(i)));
                if (!castable
                        || !again.parameters().equals(bound.parameters())
                        || !again.result().equals(bound.result())) {
                    faults.add(function.name() + types);
                }
            }
        }
        assertThat(faults).isEmpty();
    }
}
