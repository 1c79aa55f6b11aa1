package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.runtime.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins the parts of a batch that lies in several pages, keeping dictionary ids if every part has them. */
final class PageJoiner {
    private final DataType type;
    private final List<DictionaryVector> coded = new ArrayList<>();
    private @Nullable VectorBuilder flat;

    PageJoiner(Vector first) {
        this.type = first.type();
        append(first);
    }

    void append(Vector part) {
        if (flat == null
                && part instanceof DictionaryVector ids
                && (coded.isEmpty() || coded.get(0).dictionary() == ids.dictionary())) {
            coded.add(ids);
        } else if (part.size() > 0) {
            if (flat == null) {
                flat = VectorBuilder.of(type, Batch.ROWS);
                coded.forEach(flat::appendAll);
            }
            flat.appendAll(part);
        }
    }

    Vector build() {
        if (flat != null || coded.isEmpty()) {
            return flat == null ? ConstantVector.ofNull(type, 0) : flat.build();
        }
        int[] ids = new int[coded.stream().mapToInt(Vector::size).sum()];
        int at = 0;
        for (DictionaryVector part : coded) {
            System.arraycopy(part.ids(), 0, ids, at, part.size());
            at += part.size();
        }
        return new DictionaryVector(ids.length, ids, coded.get(0).dictionary());
    }
}
