package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Joins strings, each but the first after its own separator. A state is the text and its first row's separator. */
final class StringJoin extends GrowingAccumulator {
    static final DataType STATE = States.type(DataType.VARCHAR, DataType.VARCHAR);
    private static final int SINK_OVERHEAD = 48;

    private final String defaultSeparator;
    /** The unused first separator, and then the text. */
    private @Nullable ByteSink[] texts = {};

    private int[] starts = {};
    private long textBytes;

    StringJoin(String defaultSeparator) {
        this.defaultSeparator = defaultSeparator;
    }

    @Override
    void resize(int capacity) {
        texts = Arrays.copyOf(texts, capacity);
        starts = Arrays.copyOf(starts, capacity);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        Vector separators =
                arguments.length > 1 ? arguments[1] : JavaValues.toConstant(DataType.VARCHAR, defaultSeparator, size);
        append(groups, arguments[0].asBytes(), separators.asBytes());
    }

    @Override
    public void merge(int[] groups, Vector states, int size) {
        append(groups, States.part(states, 0).asBytes(), States.part(states, 1).asBytes());
    }

    private void append(int[] groups, BytesVector strings, BytesVector separators) {
        for (int row = 0; row < strings.size(); row++) {
            if (strings.isNull(row)) {
                continue;
            }
            int separatorLength = separators.isNull(row) ? 0 : separators.lengths()[row];
            ByteSink text = texts[groups[row]];
            if (text == null) {
                text = new ByteSink(0);
                texts[groups[row]] = text;
                starts[groups[row]] = separatorLength;
                textBytes += SINK_OVERHEAD;
            }
            if ((long) text.size() + separatorLength + strings.lengths()[row] > Variant.MAX_SIZE) {
                throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "the joined string would pass 128 MiB");
            }
            textBytes -= text.bytes().length;
            text.append(separators.data(), separators.offsets()[row], separatorLength);
            text.append(strings.data(), strings.offsets()[row], strings.lengths()[row]);
            textBytes += text.bytes().length;
        }
    }

    @Override
    public Vector states(int[] groups, int count) {
        return States.of(STATE, count, results(groups, count), pieces(groups, count, true));
    }

    @Override
    public Vector results(int[] groups, int count) {
        return pieces(groups, count, false);
    }

    private Vector pieces(int[] groups, int count, boolean separators) {
        BytesVectorBuilder pieces = new BytesVectorBuilder(DataType.VARCHAR, count);
        for (int i = 0; i < count; i++) {
            ByteSink text = texts[groups[i]];
            int start = starts[groups[i]];
            if (text == null) {
                pieces.appendNull();
            } else {
                pieces.appendBytes(text.bytes(), separators ? 0 : start, separators ? start : text.size() - start);
            }
        }
        return pieces.build();
    }

    @Override
    public boolean collectsRows() {
        return true;
    }

    @Override
    public long retainedBytes() {
        return 8L * texts.length + textBytes;
    }
}
