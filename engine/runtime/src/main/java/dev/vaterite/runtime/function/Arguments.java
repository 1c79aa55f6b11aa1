package dev.vaterite.runtime.function;

import dev.vaterite.runtime.type.DataType;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a call's arguments before it runs.
 *
 * @param constants for each argument, its {@link dev.vaterite.runtime.vector.JavaValues Java value} if it is a literal
 *     other than NULL
 */
public record Arguments(List<DataType> types, List<@Nullable Object> constants) implements Serializable {
    public static Arguments of(List<DataType> types) {
        return new Arguments(types, Collections.nCopies(types.size(), null));
    }

    public int count() {
        return types.size();
    }

    public DataType type(int index) {
        return types.get(index);
    }

    public @Nullable Object constant(int index) {
        return constants.get(index);
    }
}
