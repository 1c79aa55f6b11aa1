package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Set;

/** The rule that a map's keys differ, and that none is NULL. */
public final class MapKeys {
    private MapKeys() {}

    /** The maps themselves, which must be packed. One that breaks the rule is an error, or NULL if {@code lenient}. */
    public static Vector check(ArrayVector maps, boolean lenient, QueryContext context) {
        Vector keys = maps.elements().asRows().member(0);
        BytesVector encoded = KeyEncoder.encode(keys);
        boolean[] broken = new boolean[maps.size()];
        for (int row = 0; row < maps.size(); row++) {
            int faulty = firstFaulty(encoded, maps.offsets()[row], maps.lengths()[row]);
            broken[row] = faulty >= 0;
            if (broken[row] && !lenient) {
                String key = keys.isNull(faulty)
                        ? "a NULL key"
                        : "the key " + Casts.describe(keys, faulty, context) + " twice";
                throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "a map cannot have " + key);
            }
        }
        return lenient ? maps.nullWhere(broken) : maps;
    }

    private static int firstFaulty(BytesVector keys, int first, int count) {
        Set<ByteBuffer> seen = new HashSet<>();
        for (int i = first; i < first + count; i++) {
            if (keys.isNull(i) || !seen.add(ByteBuffer.wrap(keys.data(), keys.offsets()[i], keys.lengths()[i]))) {
                return i;
            }
        }
        return -1;
    }
}
