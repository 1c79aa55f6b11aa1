package dev.vaterite.runtime.write.shredding;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.VariantMetadata;
import dev.vaterite.variant.VariantType;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Picks the commonest paths of a sample, and for each the type that holds most of its values. */
public final class ShreddingInference {
    /** The most fields and array elements that get columns. */
    private static final int MAX_PATHS = 300;

    private static final int MAX_DEPTH = 16;

    /** A field must occur once in this many rows, or elements of the array around it. */
    private static final int RAREST = 200;

    // These bound the work on huge documents.
    private static final int MAX_TALLIES = 20_000;
    private static final int MAX_CHILDREN = 2_000;

    private final PathTally root = new PathTally();
    private final ChildCursor cursor = new ChildCursor();
    private int tallies;

    /** A path whose parent is picked. It competes with the others by how often it occurs. */
    private record Candidate(PathTally tally, int population, int sequence) {}

    /** Looks at more rows, in their order. */
    public void add(VariantVector variants) {
        for (int row = 0; row < variants.size(); row++) {
            if (!variants.isNull(row)) {
                visit(root, variants.metadata(row), variants.data(), variants.position(row), cursor, 0);
            }
        }
    }

    private void visit(
            PathTally tally, VariantMetadata metadata, byte[] bytes, int position, ChildCursor children, int depth) {
        VariantType type = tally.add(bytes, position);
        if (!type.isContainer() || depth == MAX_DEPTH) {
            return;
        }
        children.openAsStored(bytes, position);
        while (children.next() && children.index() < MAX_CHILDREN) {
            PathTally child = type == VariantType.ARRAY ? tally.elements() : field(tally, metadata, children.keyId());
            if (child != null) {
                visit(child, metadata, bytes, children.position(), children.deeper(), depth + 1);
            }
        }
    }

    private @Nullable PathTally field(PathTally object, VariantMetadata metadata, int id) {
        String key = metadata.key(id);
        PathTally field = object.fields().get(key);
        // One object that is used as a map must leave room for the fields of others.
        if (field == null && tallies < MAX_TALLIES && object.fields().size() < MAX_TALLIES / 4) {
            tallies++;
            field = new PathTally();
            object.fields().put(key, field);
        }
        return field;
    }

    /** The shredding for the rows so far, which depends on them alone. */
    public Shredding result() {
        PriorityQueue<Candidate> candidates = new PriorityQueue<>(Comparator.<Candidate>comparingInt(
                        candidate -> -candidate.tally().count())
                .thenComparingInt(Candidate::sequence));
        candidates.add(new Candidate(root, root.count(), 0));
        Set<PathTally> picked = new HashSet<>();
        int sequence = 0;
        while (!candidates.isEmpty() && picked.size() <= MAX_PATHS) {
            Candidate best = candidates.remove();
            PathTally tally = best.tally();
            picked.add(tally);
            if (tally.commonestType() == VariantType.ARRAY) {
                PathTally elements = tally.elements();
                candidates.add(new Candidate(elements, Math.max(best.population(), elements.count()), ++sequence));
            } else if (tally.commonestType() == VariantType.OBJECT) {
                Predicate<String> usable =
                        ColumnNames.usableAmong(tally.fields().keySet());
                for (Map.Entry<String, PathTally> field : tally.fields().entrySet()) {
                    if ((long) field.getValue().count() * RAREST >= best.population() && usable.test(field.getKey())) {
                        candidates.add(new Candidate(field.getValue(), best.population(), ++sequence));
                    }
                }
            }
        }
        return shredding(root, picked);
    }

    private static Shredding shredding(PathTally tally, Set<PathTally> picked) {
        if (tally.commonestType() == VariantType.ARRAY) {
            Shredding element =
                    picked.contains(tally.elements()) ? shredding(tally.elements(), picked) : Shredding.NONE;
            return element.equals(Shredding.NONE) ? element : new Shredding.Elements(element);
        }
        if (tally.commonestType() == VariantType.OBJECT) {
            SortedMap<String, Shredding> fields = new TreeMap<>();
            tally.fields().forEach((key, field) -> {
                if (picked.contains(field)) {
                    fields.put(key, shredding(field, picked));
                }
            });
            return fields.isEmpty() ? Shredding.NONE : new Shredding.Fields(fields);
        }
        DataType type = tally.scalarType();
        return type == null ? Shredding.NONE : new Shredding.Scalar(type);
    }
}
