package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.RowVector;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.write.format.Compression;
import dev.vaterite.runtime.write.format.Extent;
import dev.vaterite.runtime.write.format.FileEncoder;
import dev.vaterite.runtime.write.format.OutputFormat;
import dev.vaterite.runtime.write.format.PieceEncoder;
import dev.vaterite.runtime.write.shredding.Shredding;
import dev.vaterite.runtime.write.shredding.ShreddingInference;
import dev.vaterite.runtime.write.staging.OutputFile;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parquet, in which a piece is a row group. Each file is shredded its own way unless the user chose one. */
public final class ParquetOutput implements OutputFormat {
    private static final Extent ROW_GROUP = new Extent(1 << 17, 64 << 20);
    private static final Extent SAMPLE = new Extent(1 << 14, 8 << 20);

    /** Leaves take memory even in the rows that lack them. */
    private static final int MOST_LEAVES_KEPT = 100;

    private final List<Field> columns;
    private final int variants;
    private final Compression compression;
    private final @Nullable Shredding shredding;
    private final Extent rowGroup;
    private final QueryContext context;

    /** Without a {@code shredding}, one is inferred. A row group's size is the default if {@code rowGroupRows} is 0. */
    public ParquetOutput(
            List<Field> columns,
            Compression compression,
            @Nullable Shredding shredding,
            long rowGroupRows,
            QueryContext context) {
        this.columns = columns;
        this.variants = NestedVariants.count(DataType.row(columns));
        this.compression = compression;
        this.shredding = shredding;
        this.rowGroup = rowGroupRows == 0 ? ROW_GROUP : new Extent(rowGroupRows, Long.MAX_VALUE);
        this.context = context;
    }

    @Override
    public String extension() {
        return "parquet";
    }

    @Override
    public Extent piece() {
        return rowGroup;
    }

    @Override
    public Extent sample() {
        return shredding == null && variants > 0 ? SAMPLE : new Extent(0, 0);
    }

    @Override
    public UnaryOperator<Batch> newPreparation() {
        VariantRepair repair = new VariantRepair();
        return batch ->
                NestedVariants.map(batch, values -> staysShredded(values) ? values : repair.apply(values.asVariants()));
    }

    /** Such rows need no repair, since those that are put together later are built anew. */
    private boolean staysShredded(Vector variants) {
        return !Shredding.NONE.equals(shredding)
                && variants instanceof ShreddedVector shredded
                && !shredded.isBuilt()
                && shredded.typed().type().kind().isNested()
                && leaves(shredded) <= MOST_LEAVES_KEPT;
    }

    private static int leaves(Vector variants) {
        Vector typed = variants instanceof ShreddedVector shredded ? shredded.typed() : variants;
        if (typed instanceof RowVector objects) {
            return objects.members().stream().mapToInt(ParquetOutput::leaves).sum();
        }
        return typed instanceof ArrayVector arrays ? leaves(arrays.elements()) : 1;
    }

    @Override
    public List<DataType> preparedTypes() {
        return Field.types(columns);
    }

    @Override
    public FileEncoder newFile(List<Batch> sample) {
        return new Encoder(sample);
    }

    private List<Shredding> infer(List<Batch> sample) {
        List<ShreddingInference> inferences =
                Stream.generate(ShreddingInference::new).limit(variants).toList();
        for (Batch batch : sample) {
            Iterator<ShreddingInference> next = inferences.iterator();
            NestedVariants.map(batch, values -> {
                next.next().add(values.asVariants());
                return values;
            });
        }
        return inferences.stream().map(ShreddingInference::result).toList();
    }

    private final class Encoder implements FileEncoder {
        private final Footer footer = new Footer();
        private List<Batch> sample;
        private @Nullable List<Shredding> shreddings;

        Encoder(List<Batch> sample) {
            this.sample = sample;
        }

        /** The first row group's thread infers them, so that reading goes on meanwhile. */
        private synchronized List<Shredding> shreddings() {
            if (shreddings == null) {
                shreddings = shredding == null ? infer(sample) : Collections.nCopies(variants, shredding);
                sample = List.of();
            }
            return shreddings;
        }

        @Override
        public void begin(OutputFile file) {
            file.write(Footer.MAGIC.getBytes(StandardCharsets.US_ASCII));
        }

        @Override
        public PieceEncoder newPiece() {
            return new RowGroupWriter(columns, shreddings(), compression, footer, context);
        }

        @Override
        public long retainedBytes() {
            return footer.retainedBytes();
        }

        @Override
        public void end(OutputFile file) {
            try (RowGroupWriter empty = new RowGroupWriter(columns, shreddings(), Compression.NONE, footer, context)) {
                footer.write(empty.schema(), file);
            }
        }
    }
}
