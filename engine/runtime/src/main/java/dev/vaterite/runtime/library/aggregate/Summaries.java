package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An accumulator whose state is an object for each group, which travels as bytes. */
abstract class Summaries<S extends Summaries.Summary> extends GrowingAccumulator {
    /** What is known of one group. */
    interface Summary {
        void write(ByteSink out);

        /** Takes in what another wrote. */
        void merge(ByteBuffer in);

        /** Takes constant time. */
        long retainedBytes();
    }

    private final Supplier<S> newSummary;
    private final List<@Nullable S> summaries = new ArrayList<>();
    private long summaryBytes;

    Summaries(Supplier<S> newSummary) {
        this.newSummary = newSummary;
    }

    @Override
    final void resize(int capacity) {
        summaries.addAll(Collections.nCopies(capacity - summaries.size(), null));
    }

    /** Null for a group that has seen nothing. */
    final @Nullable S summary(int group) {
        return summaries.get(group);
    }

    /** A group's summary, to change and then {@link #giveBack}, so that its memory is counted. */
    final S borrow(int group) {
        S summary = summaries.get(group);
        if (summary == null) {
            summary = newSummary.get();
            summaries.set(group, summary);
        } else {
            summaryBytes -= summary.retainedBytes();
        }
        return summary;
    }

    final void giveBack(S summary) {
        summaryBytes += summary.retainedBytes();
    }

    @Override
    public final void merge(int[] groups, Vector states, int size) {
        BytesVector written = states.asBytes();
        for (int row = 0; row < size; row++) {
            if (!written.isNull(row)) {
                S summary = borrow(groups[row]);
                summary.merge(ByteBuffer.wrap(written.data(), written.offsets()[row], written.lengths()[row]));
                giveBack(summary);
            }
        }
    }

    @Override
    public final Vector states(int[] groups, int count) {
        BytesVectorBuilder states = new BytesVectorBuilder(DataType.VARBINARY, count);
        ByteSink written = new ByteSink();
        for (int i = 0; i < count; i++) {
            S summary = summary(groups[i]);
            if (summary == null) {
                states.appendNull();
            } else {
                written.clear();
                summary.write(written);
                states.appendBytes(written.bytes(), 0, written.size());
            }
        }
        return states.build();
    }

    @Override
    public final long retainedBytes() {
        return 4L * summaries.size() + summaryBytes;
    }
}
