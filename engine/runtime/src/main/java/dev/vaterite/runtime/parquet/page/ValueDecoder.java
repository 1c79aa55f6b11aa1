package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.vector.Vector;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.Type;

/** Reads the values of one page, in order. */
interface ValueDecoder {
    /** The next values, one in each slot that holds one, and NULL in the others. */
    Vector read(Presence slots, IntArrays arrays);

    void skip(int count);

    /** A decoder of values in their stored type, for any encoding that has no dictionary. */
    static ValueDecoder of(Encoding encoding, Node.Leaf leaf, PageBytes input) {
        Type physical = leaf.physical();
        if (encoding == Encoding.PLAIN) {
            return switch (physical) {
                case BOOLEAN -> new BooleanDecoder(HybridDecoder.packed(input, 1));
                case BYTE_ARRAY -> new PlainBytesDecoder(leaf.storedType(), input);
                default -> new FixedWidthDecoder(leaf, input);
            };
        }
        if (encoding == Encoding.RLE && physical == Type.BOOLEAN) {
            return new BooleanDecoder(new HybridDecoder(input.splitPrefixed(), 1));
        }
        if (encoding == Encoding.DELTA_BINARY_PACKED && (physical == Type.INT32 || physical == Type.INT64)) {
            return new DeltaIntegerDecoder(leaf.storedType(), physical == Type.INT32, input);
        }
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical == Type.BYTE_ARRAY) {
            return new DeltaLengthDecoder(leaf.storedType(), input);
        }
        if (encoding == Encoding.DELTA_BYTE_ARRAY
                && (physical == Type.BYTE_ARRAY || physical == Type.FIXED_LEN_BYTE_ARRAY)) {
            return new DeltaBytesDecoder(leaf, input);
        }
        if (encoding == Encoding.BYTE_STREAM_SPLIT && leaf.width() > 0) {
            return FixedWidthDecoder.ofSplitStreams(leaf, input);
        }
        throw Failures.unsupported("the encoding " + encoding + " is not supported for " + physical);
    }
}
