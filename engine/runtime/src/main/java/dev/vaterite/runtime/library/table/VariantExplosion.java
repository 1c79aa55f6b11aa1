package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.variant.Children;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.ShreddedVector;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.VariantBytes;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The children of variants, as {@code pos, key, value}. An object's fields come in key order; a scalar has none. */
final class VariantExplosion implements TableFunction.Expander {
    static final List<Field> COLUMNS = List.of(
            new Field("pos", DataType.INTEGER),
            new Field("key", DataType.VARCHAR),
            new Field("value", DataType.VARIANT));
    static final int VALUE = 2;

    private static final int MOST_IN_ONE_PIECE = 16 * Batch.ROWS;

    private final int firstColumn;

    /** Gives the columns from {@code firstColumn} on. */
    VariantExplosion(int firstColumn) {
        this.firstColumn = firstColumn;
    }

    @Override
    public Iterator<TableFunction.Expansion> expand(Vector[] arguments, int size) {
        Vector variants = DictionaryVector.unwrap(arguments[0]);
        ArrayVector typed = typedArrays(variants);
        if (typed != null
                && Arrays.stream(typed.lengths(), 0, size).asLongStream().sum() <= MOST_IN_ONE_PIECE) {
            return List.of(allAtOnce(typed.packed())).iterator();
        }
        long[] counts = new long[size];
        if (typed != null) {
            Arrays.setAll(counts, row -> typed.isNull(row) ? 0 : typed.lengths()[row]);
            return new Pieces(
                    counts,
                    piece -> columns(
                            piece.size(),
                            piece::places,
                            VariantExplosion::noKeys,
                            rows -> ShreddedVector.orVariantNull(Unnesting.elements(typed, piece, rows))));
        }
        VariantVector encoded = variants.asVariants();
        Arrays.setAll(
                counts,
                row -> Children.isContainer(encoded, row)
                        ? VariantBytes.count(encoded.data(), encoded.position(row))
                        : 0);
        ChildCursor cursor = new ChildCursor();
        return new Pieces(counts, piece -> {
            ChildSlices children = slices(encoded, piece, cursor);
            return columns(piece.size(), piece::places, children::keys, children::values);
        });
    }

    /** The elements' leaves are the output just as they are. */
    private TableFunction.Expansion allAtOnce(ArrayVector packed) {
        int size = packed.elements().size();
        int[] starts = packed.offsets();
        // Counting the arrays that have begun needs no branch on their lengths.
        int[] parents = new int[size + 1];
        for (int row = 1; row < packed.size(); row++) {
            parents[starts[row]]++;
        }
        int parent = 0;
        for (int i = 0; i < size; i++) {
            parent += parents[i];
            parents[i] = parent;
        }
        Supplier<long[]> places = () -> IntStream.range(0, size)
                .mapToLong(i -> (long) i - starts[parents[i]])
                .toArray();
        return new TableFunction.Expansion(
                columns(
                        size,
                        places,
                        VariantExplosion::noKeys,
                        rows -> ShreddedVector.orVariantNull(packed.elements().gather(rows))),
                parents);
    }

    private static Vector noKeys(Selection rows) {
        return ConstantVector.ofNull(DataType.VARCHAR, rows.count());
    }

    /** The shredded arrays, if no other row has children. */
    private static @Nullable ArrayVector typedArrays(Vector variants) {
        if (!(variants instanceof ShreddedVector shredded)
                || !shredded.typed().type().is(Kind.ARRAY)) {
            return null;
        }
        VariantVector residual = shredded.residual();
        for (int row = 0; residual != null && row < residual.size(); row++) {
            if (Children.isContainer(residual, row)) {
                return null;
            }
        }
        return shredded.typed().asArrays();
    }

    /** The cursor stays within a row that goes on into the next piece. */
    private static ChildSlices slices(VariantVector parents, Pieces.Piece piece, ChildCursor cursor) {
        ChildSlices children = new ChildSlices(parents, piece.parents());
        for (int i = 0; i < piece.size(); i++) {
            int parent = piece.parents()[i];
            if (piece.places()[i] == 0) {
                cursor.open(parents.metadata(parent), parents.data(), parents.position(parent));
            }
            cursor.next();
            children.add(cursor, VariantBytes.isObject(parents.data(), parents.position(parent)));
        }
        return children;
    }

    private Batch columns(
            int size, Supplier<long[]> places, Function<Selection, Vector> keys, Function<Selection, Vector> values) {
        return Batch.lazy(size, COLUMNS.size() - firstColumn, (column, rows) -> switch (firstColumn + column) {
            case 0 -> new LongVector(DataType.INTEGER, size, places.get(), null).gather(rows);
            case 1 -> keys.apply(rows);
            default -> values.apply(rows);
        });
    }
}
