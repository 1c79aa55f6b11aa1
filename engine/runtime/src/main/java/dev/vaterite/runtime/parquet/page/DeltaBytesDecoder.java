package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;

/** Reads DELTA_BYTE_ARRAY, in which each value starts with a part of the one before. */
final class DeltaBytesDecoder implements ValueDecoder {
    private final Node.Leaf leaf;
    private final DeltaIntegerDecoder prefixes;
    private final DeltaIntegerDecoder suffixes;
    private final PageBytes input;
    private final ByteSink value = new ByteSink();
    private final ByteSink batch = new ByteSink();
    private long[] prefixLengths = {};
    private long[] suffixLengths = {};

    DeltaBytesDecoder(Node.Leaf leaf, PageBytes input) {
        this.leaf = leaf;
        this.prefixes = DeltaIntegerDecoder.ofLengths(input);
        this.suffixes = DeltaIntegerDecoder.ofLengths(input);
        this.input = input;
    }

    @Override
    public Vector read(Presence slots, IntArrays arrays) {
        int[] offsets = arrays.take(slots.capacity());
        int[] lengths = arrays.take(slots.capacity());
        batch.clear();
        readLengths(slots.count());
        for (int i = 0; i < slots.count(); i++) {
            next(i);
            offsets[i] = batch.size();
            lengths[i] = value.size();
            batch.append(value.bytes(), 0, value.size());
        }
        return slots.spread(leaf.storedType(), batch.bytes(), offsets, lengths, arrays);
    }

    @Override
    public void skip(int count) {
        readLengths(count);
        for (int i = 0; i < count; i++) {
            next(i);
        }
    }

    private void readLengths(int count) {
        if (prefixLengths.length < count) {
            prefixLengths = new long[count];
            suffixLengths = new long[count];
        }
        prefixes.read(prefixLengths, count);
        suffixes.read(suffixLengths, count);
    }

    private void next(int index) {
        int prefix = (int) prefixLengths[index];
        int suffix = (int) suffixLengths[index];
        if (prefix < 0 || prefix > value.size() || leaf.width() > 0 && prefix + suffix != leaf.width()) {
            throw Failures.damaged("a delta-encoded value has an impossible length");
        }
        value.setSize(prefix);
        value.append(input.data, input.take(suffix), suffix);
    }
}
