package dev.vaterite.sql.parser;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongVectorBuilder;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** WITH ORDINALITY: one more column, which numbers the rows that each input row gives, from 1. */
final class Ordinality implements Iterator<TableFunction.Expansion> {
    private final Iterator<TableFunction.Expansion> pieces;
    private int parent = -1;
    private long number;

    private Ordinality(Iterator<TableFunction.Expansion> pieces) {
        this.pieces = pieces;
    }

    static TableFunction numbered(TableFunction function) {
        return new TableFunction(function.manual(), function.outer(), arguments -> {
            TableFunction.Bound plain = function.binder().bind(arguments);
            List<Field> columns = new ArrayList<>(plain.columns());
            columns.add(new Field("ordinality", DataType.BIGINT));
            return new TableFunction.Bound(plain.parameters(), columns, plain.childColumn(), context -> {
                TableFunction.Expander expander = plain.newExpander().apply(context);
                return (values, size) -> new Ordinality(expander.expand(values, size));
            });
        });
    }

    @Override
    public boolean hasNext() {
        return pieces.hasNext();
    }

    @Override
    public TableFunction.Expansion next() {
        TableFunction.Expansion piece = pieces.next();
        int size = piece.rows().size();
        LongVectorBuilder numbers = (LongVectorBuilder) VectorBuilder.of(DataType.BIGINT, size);
        for (int row = 0; row < size; row++) {
            number = piece.parents()[row] == parent ? number + 1 : 1;
            parent = piece.parents()[row];
            numbers.appendLong(number);
        }
        return new TableFunction.Expansion(piece.rows().beside(Batch.of(size, numbers.build())), piece.parents());
    }
}
