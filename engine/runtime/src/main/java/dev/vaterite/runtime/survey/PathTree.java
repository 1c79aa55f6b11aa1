package dev.vaterite.runtime.survey;

import dev.vaterite.variant.VariantPath;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The paths that occur in some variants, in bounded memory. One thread changes it at a time.
 *
 * <p>A path is closed if it has too many keys, lies too deep, or has more keys than its share of the tree's budget. More
 * rows can only add keys and shrink shares, so what part of the rows closes, all of them would close too. The finished
 * tree is therefore the same however the rows were ordered, or divided among threads and files.
 */
final class PathTree {
    private static final int MOST_KEYS = 1000;
    private static final int MOST_DEPTH = 64;
    private static final int BUDGET = 10_000;

    /** About what a path takes. One with a long key weighs as much as several. */
    private static final int PATH_BYTES = 320;

    private static final long UNBOUNDED = Integer.MAX_VALUE;
    private static final byte[] NO_KEY = {};

    final PathNode root;

    /** Whether it keeps examples and follows arrays, neither of which a flat table needs. */
    final boolean detailed;

    private int addedSinceTrim;

    PathTree(boolean detailed) {
        this.detailed = detailed;
        this.root = new PathNode(null, NO_KEY, new Tally(detailed));
    }

    /** The path of a field that occurs, or null if its object is closed. */
    @Nullable
    PathNode field(PathNode object, byte[] bytes, int start, int length) {
        PathNode field = object.find(bytes, start, length);
        if (field == null && makeRoom(object, 1 + length / PATH_BYTES)) {
            field = new PathNode(object, Arrays.copyOfRange(bytes, start, start + length), new Tally(detailed));
            object.put(field);
        }
        return field;
    }

    @Nullable
    PathNode field(PathNode object, String name) {
        byte[] key = name.getBytes(StandardCharsets.UTF_8);
        return field(object, key, 0, key.length);
    }

    /** The path of elements that occur, or null if they are not followed. */
    @Nullable
    PathNode elements(PathNode array) {
        if (array.elements == null && detailed && makeRoom(array, 1)) {
            array.elements = new PathNode(array, NO_KEY, new Tally(true));
        }
        return array.elements;
    }

    /** Where a path of fields that occurs leads, or null if that is not followed. */
    @Nullable
    PathNode at(VariantPath path) {
        PathNode node = root;
        for (int i = 0; node != null && i < path.steps().size(); i++) {
            node = field(node, ((VariantPath.Field) path.steps().get(i)).name());
        }
        return node;
    }

    private boolean makeRoom(PathNode parent, int weight) {
        if (addedSinceTrim > BUDGET) {
            trim();
        }
        if (!parent.isClosed() && (parent.width + weight > MOST_KEYS || parent.depth == MOST_DEPTH)) {
            parent.close();
        }
        if (parent.isClosed()) {
            return false;
        }
        parent.width += weight;
        addedSinceTrim += weight;
        return true;
    }

    /** Adds another tree's rows, and leaves it as it was. */
    void merge(PathTree other) {
        merge(root, other.root);
    }

    private void merge(@Nullable PathNode node, PathNode other) {
        if (node == null) {
            return;
        }
        node.tally.merge(other.tally);
        if (other.isClosed()) {
            node.close();
        }
        for (PathNode field : other.fields()) {
            merge(field(node, field.key, 0, field.key.length), field);
        }
        if (other.elements != null) {
            merge(elements(node), other.elements);
        }
    }

    /** Brings the tree within its budget. After the last row, this finishes it. */
    PathTree trim() {
        addedSinceTrim = 0;
        weigh(root);
        fit(root, BUDGET);
        return this;
    }

    /** A closed path goes on claiming its whole share, or closing one would let the shares of others grow. */
    private static long weigh(PathNode node) {
        node.weightBelow = node.isClosed()
                ? UNBOUNDED
                : node.width
                        + node.children().stream().mapToLong(PathTree::weigh).sum();
        return node.weightBelow;
    }

    /** Children share what their parent has left equally, except that none takes more than it needs. */
    private static void fit(PathNode node, long share) {
        if (node.weightBelow <= share) {
            return;
        }
        if (node.width > share) {
            node.close();
        }
        List<PathNode> children = node.children();
        children.sort(Comparator.comparingLong(child -> child.weightBelow));
        long left = share - node.width;
        int served = 0;
        while (served < children.size() && children.get(served).weightBelow <= left / (children.size() - served)) {
            left -= children.get(served++).weightBelow;
        }
        for (PathNode child : children.subList(served, children.size())) {
            fit(child, left / (children.size() - served));
        }
    }

    long retainedBytes() {
        return PATH_BYTES * (1 + heldBelow(root));
    }

    private static long heldBelow(PathNode node) {
        return node.width
                + node.children().stream().mapToLong(PathTree::heldBelow).sum();
    }
}
