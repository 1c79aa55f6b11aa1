package dev.vaterite;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.pipeline.Split;
import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.ScanRequest;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BatchCursor;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.PathLookup;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.VariantVectorBuilder;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Documents in memory, in pieces of one batch. All but the last piece are full. */
record DocumentTable(String name, List<Vector> pieces) implements TableSource {
    static DocumentTable of(String name, Iterable<Variant> documents) {
        List<Vector> pieces = new ArrayList<>();
        Iterator<Variant> remaining = documents.iterator();
        long row = 0;
        while (remaining.hasNext()) {
            VariantVectorBuilder piece = new VariantVectorBuilder(Batch.ROWS);
            while (piece.size() < Batch.ROWS && remaining.hasNext()) {
                Variant document = remaining.next();
                validate(document, row++);
                JavaValues.append(piece, document);
            }
            pieces.add(piece.build());
        }
        return new DocumentTable(name, List.copyOf(pieces));
    }

    private static void validate(@Nullable Variant document, long row) {
        try {
            if (document != null) {
                document.validate();
            }
        } catch (VateriteException e) {
            throw e.at("document " + row);
        }
    }

    @Override
    public List<Field> columns() {
        return List.of(new Field("v", DataType.VARIANT));
    }

    @Override
    public long estimatedRows() {
        return pieces.stream().mapToLong(Vector::size).sum();
    }

    @Override
    public List<Split> splits(ScanRequest request, QueryContext context) {
        List<ScanColumn> wanted = request.columns();
        return IntStream.range(0, pieces.size())
                .<Split>mapToObj(piece -> () -> BatchCursor.of(List.of(Batch.lazy(
                        pieces.get(piece).size(),
                        wanted.size(),
                        (column, rows) -> load(piece, wanted.get(column), rows)))))
                .toList();
    }

    private Vector load(int piece, ScanColumn wanted, Selection rows) {
        Vector documents = pieces.get(piece);
        if (wanted.column().equals(FILE)) {
            return ConstantVector.ofNull(FILE.type(), rows.count());
        }
        if (wanted.column().equals(ROW)) {
            long[] numbers = new long[documents.size()];
            Arrays.setAll(numbers, row -> (long) piece * Batch.ROWS + row);
            return new LongVector(ROW.type(), numbers.length, numbers, null).gather(rows);
        }
        return new PathLookup(wanted.path()).apply(documents.gather(rows));
    }

    @Override
    public String toString() {
        return name;
    }
}
