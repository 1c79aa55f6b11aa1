package dev.vaterite.runtime.json;

import dev.vaterite.runtime.plan.ScanColumn;
import dev.vaterite.runtime.plan.Shape;
import dev.vaterite.variant.LittleEndian;
import dev.vaterite.variant.VariantKey;
import dev.vaterite.variant.VariantPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The keys with which a scan's paths begin, and those of their shapes, as a tree. A path's steps from its first index on are followed later, in the
 * value that its keys lead to. Immutable once made.
 */
final class WantedPaths {
    private final Node root = new Node(new byte[0]);
    private final List<Target> targets = new ArrayList<>();

    /** Where a column is: at a node, and then along the rest of its path. */
    record Target(Node node, VariantPath rest) {}

    /** One key. Its slot and those of its descendants are consecutive, up to {@link #endSlot}. */
    static final class Node {
        private static final int SPARSENESS = 16;
        private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

        private final byte[] key;
        private final long head;
        private final Map<VariantKey, Node> children = new LinkedHashMap<>();
        private @Nullable Node[] table = {};
        int slot;
        int endSlot;

        private Node(byte[] key) {
            this.key = key;
            this.head = LittleEndian.getPadded(key, 0, Math.min(key.length, Long.BYTES));
        }

        /** The child with this key, which is added if the tree is still being made. */
        Node field(String name) {
            return children.computeIfAbsent(VariantKey.of(name), added -> new Node(added.bytes()));
        }

        private void addFields(Shape shape) {
            if (shape.children() == null) {
                shape.fields().forEach((name, inner) -> field(name).addFields(inner));
            }
        }

        boolean hasChildren() {
            return table.length > 0;
        }

        /** The child with this UTF-8 as its key. Only for a node that {@link #hasChildren()}. */
        @Nullable
        Node child(byte[] bytes, int start, int length) {
            long first = LittleEndian.getPadded(bytes, start, Math.min(length, Long.BYTES));
            for (int i = hash(first, bytes, start, length); ; i++) {
                Node child = table[i & table.length - 1];
                if (child == null
                        || child.head == first
                                && child.key.length == length
                                && (length <= Long.BYTES
                                        || Arrays.equals(child.key, 0, length, bytes, start, start + length))) {
                    return child;
                }
            }
        }

        private static int hash(long first, byte[] bytes, int start, int length) {
            long last = length > Long.BYTES ? LittleEndian.getLong(bytes, start + length - Long.BYTES) : 0;
            return (int) ((first + Long.rotateLeft(last, 29)) * MULTIPLIER >>> 40);
        }

        private int number(int first) {
            slot = first;
            endSlot = first + 1;
            table = new Node[SPARSENESS * Integer.highestOneBit(children.size())];
            for (Node child : children.values()) {
                endSlot = child.number(endSlot);
                int i = hash(child.head, child.key, 0, child.key.length);
                while (table[i & table.length - 1] != null) {
                    i++;
                }
                table[i & table.length - 1] = child;
            }
            return endSlot;
        }
    }

    WantedPaths(List<ScanColumn> columns) {
        for (ScanColumn column : columns) {
            List<VariantPath.Step> steps = column.path().steps();
            Node node = root;
            int taken = 0;
            while (taken < Math.min(steps.size(), RowScanner.MOST_DEPTH)
                    && steps.get(taken) instanceof VariantPath.Field field) {
                node = node.field(field.name());
                taken++;
            }
            if (taken == steps.size()) {
                node.addFields(column.shape());
            }
            targets.add(new Target(node, VariantPath.of(steps.subList(taken, steps.size()))));
        }
        root.number(0);
    }

    /** For the elements of arrays, each of which is scanned as if it were a row. */
    WantedPaths(Shape element) {
        root.addFields(element);
        root.number(0);
    }

    /** The whole row, whose slot is 0. */
    Node root() {
        return root;
    }

    Target target(int column) {
        return targets.get(column);
    }
}
