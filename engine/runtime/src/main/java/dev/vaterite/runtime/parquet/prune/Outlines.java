package dev.vaterite.runtime.parquet.prune;

import dev.vaterite.runtime.parquet.schema.Footer;
import dev.vaterite.runtime.parquet.schema.Node;
import dev.vaterite.runtime.parquet.schema.RowGroupEntry;
import dev.vaterite.runtime.plan.Outline;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.LongRange;
import java.util.LinkedHashMap;
import java.util.Map;

/** Reads the {@link Outline} of a shredded variant from a footer's statistics. */
public final class Outlines {
    private final Footer footer;

    private Outlines(Footer footer) {
        this.footer = footer;
    }

    public static Outline of(Footer footer, String column) {
        return footer.schema().members().get(column) instanceof Node.VariantRoot variant
                ? new Outlines(footer).of(variant.content())
                : new Outline.Unknown();
    }

    private Outline of(Node.Shredded path) {
        if (!footer.rowGroups().stream().allMatch(group -> group.isEmpty(path.value()))) {
            return new Outline.Unknown();
        }
        if (path.typed() instanceof Node.Leaf leaf) {
            return scalars(leaf);
        }
        if (path.typed() instanceof Node.Struct object) {
            Map<String, Outline> fields = new LinkedHashMap<>();
            object.members().forEach((key, field) -> fields.put(key, of((Node.Shredded) field)));
            // Statistics count leaves, so only a field that every row has tells how many objects there are.
            boolean everywhere = fields.values().stream().anyMatch(field -> field.count() == footer.rows());
            return new Outline.OnlyObjects(everywhere ? footer.rows() : Outline.UNCOUNTED, fields);
        }
        return path.typed() instanceof Node.Repeated ? new Outline.OnlyArrays() : new Outline.Unknown();
    }

    private Outline scalars(Node.Leaf leaf) {
        long count = 0;
        for (RowGroupEntry group : footer.rowGroups()) {
            long nulls = group.nullCount(leaf);
            if (nulls < 0 || nulls > group.rows() || (nulls == group.rows() && !group.isEmpty(leaf))) {
                return new Outline.Unknown();
            }
            count += group.rows() - nulls;
        }
        return switch (leaf.type().kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> integers(leaf, count);
            case VARCHAR -> strings(leaf, count);
            case DECIMAL, NULL -> new Outline.Unknown();
            default -> new Outline.Scalars(count, leaf.type());
        };
    }

    private Outline integers(Node.Leaf leaf, long count) {
        LongRange range = Summaries.exactRange(footer, leaf);
        return range == null
                ? new Outline.Unknown()
                : new Outline.Integers(count, Math.min(0, range.min()), Math.max(0, range.max()));
    }

    private Outline strings(Node.Leaf leaf, long count) {
        Zones zones = Zones.ofRowGroups(footer, leaf);
        BytesVector lower = zones.lower().asBytes();
        int least = 0xFF;
        for (int i = 0; i < zones.count(); i++) {
            if (!zones.empty[i]) {
                boolean unbounded = lower.isNull(i) || lower.lengths()[i] == 0;
                least = Math.min(least, unbounded ? 0 : Byte.toUnsignedInt(lower.data()[lower.offsets()[i]]));
            }
        }
        return new Outline.Strings(count, least);
    }
}
