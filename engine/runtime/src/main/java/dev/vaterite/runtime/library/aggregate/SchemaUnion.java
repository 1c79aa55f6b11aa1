package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.library.variant.VariantSchema;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import java.nio.ByteBuffer;

/** The narrowest schema that covers a group's variants. */
final class SchemaUnion extends Summaries<SchemaUnion.Covered> {
    record Covered(VariantSchema schema) implements Summaries.Summary {
        @Override
        public void write(ByteSink out) {
            schema.write(out);
        }

        @Override
        public void merge(ByteBuffer in) {
            schema.merge(in);
        }

        @Override
        public long retainedBytes() {
            return schema.retainedBytes();
        }
    }

    private final ChildCursor cursor = new ChildCursor();

    SchemaUnion() {
        super(() -> new Covered(new VariantSchema()));
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        VariantVector variants = arguments[0].asVariants();
        for (int row = 0; row < size; row++) {
            if (!variants.isNull(row)) {
                Covered covered = borrow(groups[row]);
                covered.schema().add(variants, row, cursor);
                giveBack(covered);
            }
        }
    }

    @Override
    public Vector results(int[] groups, int count) {
        BytesVectorBuilder results = new BytesVectorBuilder(DataType.VARCHAR, count);
        for (int i = 0; i < count; i++) {
            Covered covered = summary(groups[i]);
            results.appendString((covered == null ? new VariantSchema() : covered.schema()).toString());
        }
        return results.build();
    }
}
