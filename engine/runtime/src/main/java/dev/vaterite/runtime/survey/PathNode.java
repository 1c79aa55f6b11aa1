package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.variant.ByteHash;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One path: its tally, and the paths one step further. Its {@link PathTree} alone adds and drops those. */
final class PathNode {
    private static final PathNode[] NO_SLOTS = new PathNode[1];
    private static final int FEWEST_KEYS_OF_MAP = 51;
    private static final int RARITY_IN_MAP = 50;

    final @Nullable PathNode parent;
    final byte[] key;
    final int depth;
    final Tally tally;

    /** The path of an array's elements. */
    @Nullable
    PathNode elements;

    /** What the paths one step further weigh. */
    int width;

    /** Scratch for the tree: what all the paths below weigh. */
    long weightBelow;

    /** Scratch for a surveyor: the latest of its shredded objects that has columns for this field. */
    long shreddedIn;

    /** Fields by the hash of their key, at most half full. */
    private @Nullable PathNode[] slots = NO_SLOTS;

    private int fieldCount;
    private boolean closed;

    PathNode(@Nullable PathNode parent, byte[] key, Tally tally) {
        this.parent = parent;
        this.key = key;
        this.depth = parent == null ? 0 : parent.depth + 1;
        this.tally = tally;
    }

    String name() {
        return new String(key, StandardCharsets.UTF_8);
    }

    @Nullable
    PathNode find(byte[] bytes, int start, int length) {
        return slots[slot(bytes, start, length)];
    }

    private int slot(byte[] bytes, int start, int length) {
        int mask = slots.length - 1;
        for (int slot = (int) ByteHash.of(bytes, start, length, 0) & mask; ; slot = (slot + 1) & mask) {
            PathNode field = slots[slot];
            if (field == null || Arrays.equals(field.key, 0, field.key.length, bytes, start, start + length)) {
                return slot;
            }
        }
    }

    void put(PathNode field) {
        if (2 * ++fieldCount > slots.length) {
            List<PathNode> known = fields();
            slots = new PathNode[4 * slots.length];
            known.forEach(this::place);
        }
        place(field);
    }

    private void place(PathNode field) {
        slots[slot(field.key, 0, field.key.length)] = field;
    }

    /** In no particular order. */
    List<PathNode> fields() {
        List<PathNode> fields = new ArrayList<>(fieldCount + 1);
        for (PathNode field : slots) {
            if (field != null) {
                fields.add(field);
            }
        }
        return fields;
    }

    /** The fields and the elements. */
    List<PathNode> children() {
        List<PathNode> children = fields();
        if (elements != null) {
            children.add(elements);
        }
        return children;
    }

    /** The fields in key order; but none for a map, whose keys are data. Only a finished tree can tell. */
    List<PathNode> namedFields() {
        List<PathNode> fields = fields();
        fields.sort(Comparator.comparing(field -> field.key, Arrays::compareUnsigned));
        return isMap() ? List.of() : fields;
    }

    /** Whether the keys are too many to follow, or are many and an average object has few of them. */
    boolean isMap() {
        return closed
                || (fieldCount >= FEWEST_KEYS_OF_MAP
                        && RARITY_IN_MAP
                                        * fields().stream()
                                                .mapToLong(field -> field.tally.count())
                                                .sum()
                                < fieldCount * tally.count(LogicalKind.OBJECT));
    }

    /** Whether what lies within the values here is no longer followed. */
    boolean isClosed() {
        return closed;
    }

    /** The paths below are closed too, since a walk may be under way in them. */
    void close() {
        children().forEach(PathNode::close);
        closed = true;
        slots = NO_SLOTS;
        fieldCount = 0;
        width = 0;
        elements = null;
    }
}
