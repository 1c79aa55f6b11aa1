package dev.vaterite.cli;

import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.write.format.TextFormat;
import dev.vaterite.variant.ByteSink;
import java.util.function.UnaryOperator;

/** Prints the bytes that COPY would write to a text file. */
final class LinePrinter implements RowPrinter {
    private final Streams streams;
    private final UnaryOperator<Batch> toLines;
    private final ByteSink pending = new ByteSink();

    LinePrinter(TextFormat format, Streams streams) {
        this.streams = streams;
        this.toLines = format.newPreparation();
        format.appendHeader(pending);
    }

    @Override
    public void print(Batch rows) {
        BytesVector lines = toLines.apply(rows).column(0).asBytes();
        for (int row = 0; row < lines.size(); row++) {
            pending.append(lines.data(), lines.offsets()[row], lines.lengths()[row]);
        }
        finish();
    }

    @Override
    public void finish() {
        streams.write(pending.bytes(), 0, pending.size());
        pending.clear();
    }
}
