package dev.vaterite.runtime.file;

import dev.vaterite.runtime.context.Counter;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.format.FileFormat;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.Heap;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;

/** A {@code .variant.bin} file: one row, stored as its metadata's bytes and then its value's. */
record VariantBinaryFormat() implements FileFormat {
    @Override
    public Description describe(DataFile file, QueryContext context) {
        return new Description(List.of(new Field("v", DataType.VARIANT)), 1);
    }

    @Override
    public List<Split> splits(DataFile file, ScanRequest request, QueryContext context) {
        return List.of(() -> {
            Vector value = JavaValues.toVector(DataType.VARIANT, List.of(read(file)));
            context.count(Counter.BYTES_READ, file.size());
            List<Vector> columns = request.columns().stream()
                    .map(wanted -> wanted.column().equals(TableSource.ROW)
                            ? JavaValues.toVector(DataType.BIGINT, List.of(0L))
                            : new PathLookup(wanted.path()).apply(value))
                    .toList();
            return BatchCursor.of(List.of(Batch.of(1, columns)));
        });
    }

    private static Variant read(DataFile file) {
        if (file.size() > 2L * Variant.MAX_SIZE) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED, file.path() + " is larger than a variant of 128 MiB and its metadata");
        }
        // Reading gathers the bytes in pieces, and then joins those.
        Heap.require(2 * file.size());
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file.path())) {
            bytes = in.readNBytes((int) file.size());
        } catch (IOException e) {
            throw FileErrors.of(file.path(), e);
        }
        file.requireUnchanged();
        try {
            Variant variant = Variant.ofConcatenated(bytes);
            variant.validate();
            return variant;
        } catch (VateriteException e) {
            throw e.at(file.path().toString());
        }
    }
}
