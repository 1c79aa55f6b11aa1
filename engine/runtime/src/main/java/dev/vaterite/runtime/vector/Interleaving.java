package dev.vaterite.runtime.vector;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.type.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one vector together from pieces, each of which covers some of the rows. Rows that none covers are NULL. */
public final class Interleaving {
    private static final int ROWS_PER_ENTRY = 8;

    private final DataType type;
    private final int size;
    private final List<Selection> places = new ArrayList<>();
    private final List<Vector> pieces = new ArrayList<>();

    public Interleaving(DataType type, int size) {
        this.type = type;
        this.size = size;
    }

    /** A vector with some rows replaced by the rows of a shorter one. */
    public static Vector replace(Vector vector, Selection rows, Vector replacements) {
        if (rows.isAll()) {
            return replacements;
        }
        if (vector.type.storage() == Storage.LONG) {
            return replaceLongs(vector.asLongs(), rows.positions(), replacements.asLongs());
        }
        Selection kept = rows.complement(vector.size);
        return new Interleaving(vector.type, vector.size)
                .put(kept, vector.gather(kept))
                .put(rows, replacements)
                .build();
    }

    private static Vector replaceLongs(LongVector vector, int[] rows, LongVector replacements) {
        long[] values = Arrays.copyOf(vector.values(), vector.size);
        boolean[] nulls = vector.nulls == null ? new boolean[vector.size] : Arrays.copyOf(vector.nulls, vector.size);
        for (int i = 0; i < replacements.size; i++) {
            values[rows[i]] = replacements.values()[i];
            nulls[rows[i]] = replacements.isNull(i);
        }
        return new LongVector(vector.type, vector.size, values, nulls);
    }

    /** Gives the values of some rows that no other piece covers. */
    public Interleaving put(Selection rows, Vector values) {
        if (rows.count() > 0) {
            places.add(rows);
            pieces.add(values);
        }
        return this;
    }

    public Vector build() {
        if (pieces.size() == 1 && places.get(0).count() == size) {
            return pieces.get(0);
        }
        Vector leaves = type.is(Kind.VARIANT) ? ofLeaves() : null;
        if (leaves != null) {
            return new ShreddedVector(leaves, null);
        }
        int[] sources = new int[size];
        Arrays.fill(sources, -1);
        List<Vector> stored = new ArrayList<>();
        int next = 0;
        for (int piece = 0; piece < pieces.size(); piece++) {
            Vector values = store(pieces.get(piece), places.get(piece).positions(), next, sources);
            stored.add(values);
            next += values.size;
        }
        if (type.storage() != Storage.BYTES || next > size / ROWS_PER_ENTRY) {
            return (stored.size() == 1 ? stored.get(0) : VectorBuilder.concat(type, stored))
                    .gatherOrNull(sources, size);
        }
        // A few labels, as most CASE expressions give, stay a dictionary for whatever groups or compares them.
        stored.add(0, ConstantVector.ofNull(type, 1));
        for (int row = 0; row < size; row++) {
            sources[row]++;
        }
        return new DictionaryVector(size, sources, VectorBuilder.concat(type, stored));
    }

    /** The typed values of pieces that are all shredded as one type of scalar, interleaved; or else null. */
    private @Nullable Vector ofLeaves() {
        Interleaving leaves = null;
        for (int i = 0; i < pieces.size(); i++) {
            Vector typed = ShreddedVector.onlyScalars(pieces.get(i));
            if (typed == null || leaves != null && !leaves.type.equals(typed.type)) {
                return null;
            }
            leaves = (leaves == null ? new Interleaving(typed.type, size) : leaves).put(places.get(i), typed);
        }
        return leaves == null ? null : leaves.build();
    }

    /** Returns the values to store for a piece from position {@code first} on, and points the piece's rows at them. */
    private static Vector store(Vector piece, int[] rows, int first, int[] sources) {
        if (piece instanceof DictionaryVector coded
                && coded.type.storage() == Storage.BYTES
                && coded.dictionary().size < coded.size) {
            for (int i = 0; i < coded.size; i++) {
                sources[rows[i]] = first + coded.ids()[i];
            }
            return coded.dictionary();
        }
        int step = piece instanceof ConstantVector ? 0 : 1;
        for (int i = 0; i < piece.size; i++) {
            sources[rows[i]] = first + i * step;
        }
        return step == 0 ? piece.slice(0, 1) : piece;
    }
}
