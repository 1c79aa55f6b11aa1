package dev.vaterite.runtime.library.variant;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.VariantVector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ChildCursor;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantMetadata;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The narrowest type that covers some variants, in the notation {@code OBJECT<a: BIGINT, b: ARRAY<STRING>>}. It depends
 * on the values alone, and not on their order or encoding.
 */
public final class VariantSchema {
    private static final int INTEGER = bit(LogicalKind.INTEGER);
    private static final int EXACT = INTEGER | bit(LogicalKind.DECIMAL);
    private static final int NUMBER = EXACT | bit(LogicalKind.FLOAT) | bit(LogicalKind.DOUBLE);
    private static final int BIGINT_DIGITS = 19;
    private static final int NODE_BYTES = 200;
    private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

    /** What was seen at one path. */
    private static final class Node {
        /** A bit for each kind but NULL. A whole number beyond BIGINT counts as DECIMAL. */
        int kinds;

        int wholeDigits;
        int scale;
        /** Fields by their UTF-8 key, and an array's elements under the empty one: a node with both is just VARIANT. */
        final Map<ByteBuffer, Node> children = new HashMap<>();

        boolean isContainer() {
            return kinds == bit(LogicalKind.OBJECT) || kinds == bit(LogicalKind.ARRAY);
        }
    }

    private static final ByteBuffer ELEMENT = ByteBuffer.allocate(0);

    private final Node root = new Node();
    private long retainedBytes = NODE_BYTES;

    private static int bit(LogicalKind kind) {
        return 1 << kind.ordinal();
    }

    /** Widens the schema to cover a row that is not NULL. */
    public void add(VariantVector variants, int row, ChildCursor cursor) {
        add(root, variants.metadata(row), variants.data(), variants.position(row), cursor);
    }

    private void add(Node node, VariantMetadata metadata, byte[] bytes, int position, ChildCursor cursor) {
        LogicalKind kind = LogicalKind.of(bytes, position);
        if (kind == LogicalKind.INTEGER || kind == LogicalKind.DECIMAL) {
            addExact(node, bytes, position);
        } else if (kind != LogicalKind.NULL) {
            node.kinds |= bit(kind);
        }
        if (node.kinds != bit(kind) || !node.isContainer()) {
            return;
        }
        Node element = kind == LogicalKind.ARRAY ? child(node, ELEMENT) : null;
        for (cursor.openAsStored(bytes, position); cursor.next(); ) {
            Node child = element != null
                    ? element
                    : child(
                            node,
                            ByteBuffer.wrap(
                                    metadata.bytes(),
                                    metadata.keyOffset(cursor.keyId()),
                                    metadata.keyLength(cursor.keyId())));
            add(child, metadata, bytes, cursor.position(), cursor.deeper());
        }
    }

    private static void addExact(Node node, byte[] bytes, int position) {
        BigDecimal number = VariantBytes.type(bytes, position).isInteger()
                ? null
                : VariantBytes.getDecimal(bytes, position).stripTrailingZeros();
        if (number == null || (number.scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE)) {
            node.kinds |= INTEGER;
            node.wholeDigits = Math.max(node.wholeDigits, BIGINT_DIGITS);
        } else {
            node.kinds |= bit(LogicalKind.DECIMAL);
            node.wholeDigits = Math.max(node.wholeDigits, number.precision() - number.scale());
            node.scale = Math.max(node.scale, number.scale());
        }
    }

    private Node child(Node parent, ByteBuffer key) {
        Node child = parent.children.get(key);
        if (child == null) {
            child = new Node();
            retainedBytes += NODE_BYTES + key.remaining();
            parent.children.put(
                    ByteBuffer.allocate(key.remaining()).put(key.duplicate()).flip(), child);
        }
        return child;
    }

    /** Writes bytes for {@link #merge}. */
    public void write(ByteSink out) {
        write(root, out);
    }

    private static void write(Node node, ByteSink out) {
        writeInts(out, node.kinds, node.wholeDigits, node.scale, node.children.size());
        for (Map.Entry<ByteBuffer, Node> child : node.children.entrySet()) {
            byte[] key = child.getKey().array();
            writeInts(out, key.length);
            out.append(key, 0, key.length);
            write(child.getValue(), out);
        }
    }

    private static void writeInts(ByteSink out, int... values) {
        int length = Integer.BYTES * values.length;
        ByteBuffer.wrap(out.reserve(length), out.size(), length).asIntBuffer().put(values);
        out.setSize(out.size() + length);
    }

    /** Widens the schema to cover one that was written. */
    public void merge(ByteBuffer in) {
        merge(root, in);
    }

    private void merge(Node node, ByteBuffer in) {
        node.kinds |= in.getInt();
        node.wholeDigits = Math.max(node.wholeDigits, in.getInt());
        node.scale = Math.max(node.scale, in.getInt());
        for (int left = in.getInt(); left > 0; left--) {
            byte[] key = new byte[in.getInt()];
            in.get(key);
            merge(child(node, ByteBuffer.wrap(key)), in);
        }
    }

    public long retainedBytes() {
        return retainedBytes;
    }

    @Override
    public String toString() {
        StringBuilder text = new StringBuilder();
        print(root, text);
        return text.toString();
    }

    private static void print(Node node, StringBuilder text) {
        text.append(name(node));
        if (!node.isContainer()) {
            return;
        }
        List<Map.Entry<ByteBuffer, Node>> children = new ArrayList<>(node.children.entrySet());
        children.sort(Comparator.comparing(child -> child.getKey().array(), Arrays::compareUnsigned));
        text.append('<');
        for (int i = 0; i < children.size(); i++) {
            if (node.kinds == bit(LogicalKind.OBJECT)) {
                String key = new String(children.get(i).getKey().array(), StandardCharsets.UTF_8);
                text.append(i == 0 ? "" : ", ")
                        .append(PLAIN_NAME.matcher(key).matches() ? key : '"' + key.replace("\"", "\"\"") + '"')
                        .append(": ");
            }
            print(children.get(i).getValue(), text);
        }
        text.append('>');
    }

    private static String name(Node node) {
        if (node.kinds == 0 || node.kinds == INTEGER) {
            return node.kinds == 0 ? "VOID" : "BIGINT";
        }
        if ((node.kinds & ~EXACT) == 0) {
            int precision = node.wholeDigits + node.scale;
            return precision > DataType.MAX_DIGITS ? "DOUBLE" : "DECIMAL(" + precision + "," + node.scale + ")";
        }
        if (Integer.bitCount(node.kinds) == 1) {
            return LogicalKind.values()[Integer.numberOfTrailingZeros(node.kinds)].name();
        }
        return (node.kinds & ~NUMBER) == 0 ? "DOUBLE" : "VARIANT";
    }
}
