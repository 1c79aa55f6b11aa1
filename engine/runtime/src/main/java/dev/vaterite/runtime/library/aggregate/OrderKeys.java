package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.hash.OrderedLongs;
import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Storage;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantComparer;
import dev.vaterite.variant.VariantMetadata;
import java.util.function.IntBinaryOperator;

/** Bytes whose unsigned order is the order of some values. NULL stays NULL. */
final class OrderKeys {
    private OrderKeys() {}

    static BytesVector of(Vector values) {
        return values.type().storage() == Storage.BYTES ? values.asBytes() : KeyEncoder.encode(values);
    }

    /** Compares two rows that are not NULL. */
    static IntBinaryOperator comparison(Vector values) {
        if (OrderedLongs.canHold(values.type())) {
            long[] ordered = OrderedLongs.of(values.flat());
            return (left, right) -> Long.compare(ordered[left], ordered[right]);
        }
        BytesVector keys = of(values);
        return (left, right) -> keys.compare(left, keys, right);
    }

    /** As {@link #of}, but equal variants that SQL can tell apart, such as 1 and 1e0, have a fixed order. */
    static BytesVector withKinds(Vector values) {
        if (!(values.flat() instanceof VariantVector variants)) {
            return of(values);
        }
        VariantComparer comparer = new VariantComparer();
        ChildCursor cursor = new ChildCursor();
        ByteSink key = new ByteSink();
        BytesVectorBuilder keys = new BytesVectorBuilder(DataType.VARBINARY, variants.size());
        for (int row = 0; row < variants.size(); row++) {
            if (variants.isNull(row)) {
                keys.appendNull();
                continue;
            }
            key.clear();
            comparer.appendKey(
                    variants.metadata(row), variants.data(), variants.position(row), variants.limit(row), key);
            appendKinds(variants.metadata(row), variants.data(), variants.position(row), cursor, key);
            keys.appendBytes(key.bytes(), 0, key.size());
        }
        return keys.build();
    }

    private static void appendKinds(
            VariantMetadata metadata, byte[] bytes, int position, ChildCursor children, ByteSink out) {
        if (VariantBytes.type(bytes, position).isContainer()) {
            for (children.open(metadata, bytes, position); children.next(); ) {
                appendKinds(metadata, bytes, children.position(), children.deeper(), out);
            }
        } else {
            out.append(LogicalKind.of(bytes, position).ordinal());
        }
    }
}
