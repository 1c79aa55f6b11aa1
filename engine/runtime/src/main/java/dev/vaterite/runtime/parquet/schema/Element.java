package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/**
 * A schema element as the file has it, with its children.
 *
 * @param leaf its index among the leaves, or -1 for a group
 */
record Element(
        SchemaElement stored, String path, Nesting nesting, int leaf, List<Element> children, LegacyCalendar calendar) {
    private static final int MAX_DEPTH = 256;
    private static final int LONGEST_PREFIX = 500;

    /** Rebuilds the tree from the footer's depth-first list, and adds its leaves to {@code leaves}. */
    static Element root(FileMetaData file, List<Element> leaves) {
        LegacyCalendar calendar = LegacyCalendar.of(file);
        Iterator<SchemaElement> remaining = file.schema.iterator();
        SchemaElement root = next(remaining);
        return new Element(
                root, "", Nesting.ROOT, -1, children(root, "", Nesting.ROOT, remaining, leaves, calendar, 0), calendar);
    }

    private static List<Element> children(
            SchemaElement parent,
            String prefix,
            Nesting around,
            Iterator<SchemaElement> remaining,
            List<Element> leaves,
            LegacyCalendar calendar,
            int depth) {
        if (depth > MAX_DEPTH) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED, "the schema is more than " + MAX_DEPTH + " groups deep");
        }
        List<Element> children = new ArrayList<>();
        for (int i = 0; i < parent.num_children; i++) {
            SchemaElement stored = next(remaining);
            // Each column below would repeat a huge name.
            String path = prefix.length() > LONGEST_PREFIX
                    ? prefix.substring(0, LONGEST_PREFIX) + "..." + stored.name
                    : prefix + stored.name;
            Nesting nesting = around.child(stored.repetition_type);
            if (stored.num_children <= 0 && stored.type != null) {
                Element leaf = new Element(stored, path, nesting, leaves.size(), List.of(), calendar);
                leaves.add(leaf);
                children.add(leaf);
            } else {
                List<Element> below = children(stored, path + ".", nesting, remaining, leaves, calendar, depth + 1);
                // A group without leaves stores nothing, not even whether it is there.
                if (!below.isEmpty()) {
                    children.add(new Element(stored, path, nesting, -1, below, calendar));
                }
            }
        }
        return children;
    }

    private static SchemaElement next(Iterator<SchemaElement> remaining) {
        if (!remaining.hasNext()) {
            throw Failures.damaged("the schema ends within a group");
        }
        return remaining.next();
    }

    String name() {
        return stored.name;
    }

    boolean isLeaf() {
        return leaf >= 0;
    }

    boolean isRepeated() {
        return stored.repetition_type == FieldRepetitionType.REPEATED;
    }

    boolean is(LogicalType._Fields logical) {
        return stored.logicalType != null && stored.logicalType.getSetField() == logical;
    }

    boolean isList() {
        return wrapsRepeated() && (is(LogicalType._Fields.LIST) || stored.converted_type == ConvertedType.LIST);
    }

    boolean isMap() {
        return wrapsRepeated()
                && (is(LogicalType._Fields.MAP)
                        || stored.converted_type == ConvertedType.MAP
                        || stored.converted_type == ConvertedType.MAP_KEY_VALUE);
    }

    private boolean wrapsRepeated() {
        return children.size() == 1 && children.get(0).isRepeated();
    }

    @Nullable
    Element child(String name) {
        return children.stream()
                .filter(child -> child.name().equals(name))
                .findFirst()
                .orElse(null);
    }
}
