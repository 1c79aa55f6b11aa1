package dev.vaterite.variant;

import org.jspecify.annotations.Nullable;

/**
 * A reusable walk over an array's elements or an object's fields. Not thread-safe.
 *
 * <p>A recursion that passes {@link #deeper()} down is safe on any bytes: it stops at 1,000 levels, and children that
 * together exceed their parent, which could multiply the work at each level, are refused.
 */
public final class ChildCursor {
    private final int depth;
    private @Nullable ChildCursor deeper;
    private @Nullable KeySorter sorter;
    private int[] order = {};
    private boolean reordered;

    private byte[] bytes = {};
    private int count;
    private int ids;
    private int idWidth;
    private int offsets;
    private int offsetWidth;
    private int values;
    private int valuesLength;
    private int unclaimed;

    private int index;
    private int storedIndex;
    private int position;
    private int size;

    /** A cursor for the outermost level. */
    public ChildCursor() {
        this(1);
    }

    private ChildCursor(int depth) {
        this.depth = depth;
    }

    /** The cursor for this one's children; the same one each time. */
    public ChildCursor deeper() {
        if (deeper == null) {
            deeper = new ChildCursor(depth + 1);
        }
        return deeper;
    }

    /** Throws if a container at this cursor's level would pass the limit on nesting. */
    public void checkDepth() {
        if (depth > Variant.MAX_DEPTH) {
            throw Errors.tooDeep();
        }
    }

    /** Starts before the first child of the container at a checked position. Fields come in UTF-8 order. */
    public ChildCursor open(VariantMetadata metadata, byte[] bytes, int position) {
        openAsStored(bytes, position);
        if (idWidth > 0 && count > 1 && !isInKeyOrder(metadata)) {
            sort(metadata);
        }
        return this;
    }

    /** As {@link #open}, but fields come in the order that their writer chose. */
    public ChildCursor openAsStored(byte[] bytes, int position) {
        checkDepth();
        int header = bytes[position];
        this.bytes = bytes;
        count = VariantBytes.count(bytes, position);
        idWidth = Header.idWidth(header);
        offsetWidth = Header.offsetWidth(header);
        ids = position + 1 + Header.countWidth(header);
        offsets = ids + count * idWidth;
        values = offsets + (count + 1) * offsetWidth;
        valuesLength = LittleEndian.getUnsigned(bytes, values - offsetWidth, offsetWidth);
        unclaimed = valuesLength;
        reordered = false;
        index = -1;
        return this;
    }

    /** Moves to the next child, if there is one. */
    public boolean next() {
        if (index + 1 >= count) {
            return false;
        }
        index++;
        storedIndex = reordered ? order[index] : index;
        int offset = LittleEndian.getUnsigned(bytes, offsets + storedIndex * offsetWidth, offsetWidth);
        position = VariantBytes.childAt(values, offset, valuesLength);
        size = VariantBytes.size(bytes, position, values + valuesLength);
        unclaimed -= size;
        if (unclaimed < 0) {
            throw Errors.malformed("the values in an object or array overlap");
        }
        return true;
    }

    /** The number of children. */
    public int count() {
        return count;
    }

    /** How many children came before this one. */
    public int index() {
        return index;
    }

    /** The dictionary id of this field's key. For objects only. */
    public int keyId() {
        return idAt(storedIndex);
    }

    /** This child's checked position. */
    public int position() {
        return position;
    }

    /** The position just after this child. */
    public int limit() {
        return position + size;
    }

    private int idAt(int stored) {
        return LittleEndian.getUnsigned(bytes, ids + stored * idWidth, idWidth);
    }

    /** Whether the open object's keys, as stored, strictly ascend. */
    public boolean isInKeyOrder(VariantMetadata metadata) {
        long previous = 0;
        for (int i = 0; i < count; i++) {
            long span = metadata.span(idAt(i));
            if (i > 0 && KeySorter.compare(metadata.bytes(), previous, span) >= 0) {
                return false;
            }
            previous = span;
        }
        return true;
    }

    private void sort(VariantMetadata metadata) {
        if (sorter == null) {
            sorter = new KeySorter();
        }
        if (order.length < count) {
            order = new int[Math.max(count, 2 * order.length)];
        }
        long[] spans = sorter.spans(count);
        for (int i = 0; i < count; i++) {
            spans[i] = metadata.span(idAt(i));
        }
        sorter.sort(metadata.bytes(), count, order);
        for (int i = 1; i < count; i++) {
            if (sorter.same(order[i - 1], order[i])) {
                throw Errors.storedDuplicate(metadata.key(idAt(order[i])));
            }
        }
        reordered = true;
    }
}
