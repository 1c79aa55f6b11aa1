package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The elements of SQL arrays side by side, or the entries of a map. */
final class Unnesting {
    private Unnesting() {}

    /** Shorter arrays are padded with NULL. */
    static Iterator<TableFunction.Expansion> expand(Vector[] arguments, int size) {
        List<ArrayVector> columns = new ArrayList<>();
        long[] counts = new long[size];
        for (Vector argument : arguments) {
            ArrayVector arrays = argument.asArrays();
            for (int row = 0; row < size; row++) {
                counts[row] = Math.max(counts[row], arrays.isNull(row) ? 0 : arrays.lengths()[row]);
            }
            for (Vector elements :
                    arrays.type().is(Kind.MAP) ? arrays.elements().asRows().members() : List.of(arrays.elements())) {
                columns.add(arrays.withElements(DataType.array(elements.type()), elements));
            }
        }
        return new Pieces(
                counts,
                piece -> Batch.lazy(
                        piece.size(), columns.size(), (column, rows) -> elements(columns.get(column), piece, rows)));
    }

    /** The elements that some rows of a piece stand for; NULL past an array's end. */
    static Vector elements(ArrayVector arrays, Pieces.Piece piece, Selection rows) {
        int[] wanted = rows.positions();
        int[] positions = new int[rows.count()];
        for (int i = 0; i < positions.length; i++) {
            int parent = piece.parents()[wanted[i]];
            int place = (int) piece.places()[wanted[i]];
            positions[i] =
                    place < arrays.lengths()[parent] && !arrays.isNull(parent) ? arrays.offsets()[parent] + place : -1;
        }
        return arrays.elements().gatherOrNull(positions, positions.length);
    }
}
