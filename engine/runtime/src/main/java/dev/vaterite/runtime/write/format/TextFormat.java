package dev.vaterite.runtime.write.format;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.staging.OutputFile;
import dev.vaterite.variant.ByteSink;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A format with a line for each row. Each piece is a gzip member or zstd frame of its own, which readers join. */
public abstract sealed class TextFormat implements OutputFormat, FileEncoder permits JsonLines, Csv {
    private final String name;
    private final Compression compression;

    TextFormat(String name, Compression compression) {
        this.name = name;
        this.compression = compression;
    }

    /** Appends what comes before the first row. */
    public abstract void appendHeader(ByteSink out);

    /** Turns the values of a column into text, on one thread. */
    abstract Function<Vector, BytesVector> newPrinter(int column);

    /** Appends one line, without its end. */
    abstract void appendLine(BytesVector[] cells, int row, ByteSink out);

    @Override
    public final String extension() {
        return name + compression.extension();
    }

    @Override
    public final Extent piece() {
        return new Extent(Long.MAX_VALUE, 2 << 20);
    }

    @Override
    public final Extent sample() {
        return new Extent(0, 0);
    }

    @Override
    public final UnaryOperator<Batch> newPreparation() {
        Map<Integer, Function<Vector, BytesVector>> printers = new HashMap<>();
        return batch -> {
            BytesVector[] cells = new BytesVector[batch.width()];
            Arrays.setAll(
                    cells,
                    column -> printers.computeIfAbsent(column, this::newPrinter).apply(batch.column(column)));
            return Batch.of(batch.size(), lines(cells, batch.size()));
        };
    }

    private BytesVector lines(BytesVector[] cells, int size) {
        ByteSink text = new ByteSink();
        int[] offsets = new int[size];
        int[] lengths = new int[size];
        for (int row = 0; row < size; row++) {
            offsets[row] = text.size();
            appendLine(cells, row, text);
            text.append('\n');
            lengths[row] = text.size() - offsets[row];
        }
        return new BytesVector(DataType.VARCHAR, size, text.bytes(), offsets, lengths, null);
    }

    @Override
    public final List<DataType> preparedTypes() {
        return List.of(DataType.VARCHAR);
    }

    @Override
    public final FileEncoder newFile(List<Batch> sample) {
        return this;
    }

    @Override
    public final void begin(OutputFile file) {
        ByteSink header = new ByteSink();
        appendHeader(header);
        if (header.size() > 0) {
            file.write(compress(header));
        }
    }

    @Override
    public final PieceEncoder newPiece() {
        ByteSink text = new ByteSink();
        return new PieceEncoder() {
            @Override
            public void add(Batch rows) {
                BytesVector lines = rows.column(0).asBytes();
                for (int row = 0; row < lines.size(); row++) {
                    text.append(lines.data(), lines.offsets()[row], lines.lengths()[row]);
                }
            }

            @Override
            public Consumer<OutputFile> finish() {
                byte[] bytes = compress(text);
                return file -> file.write(bytes);
            }
        };
    }

    /** No bytes at all are not a valid compressed file. */
    @Override
    public final void end(OutputFile file) {
        if (file.position() == 0) {
            file.write(compress(new ByteSink()));
        }
    }

    private byte[] compress(ByteSink text) {
        try (Compressor compressor = new Compressor(compression)) {
            return compressor.compress(text);
        }
    }
}
