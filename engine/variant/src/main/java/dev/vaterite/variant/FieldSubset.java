package dev.vaterite.variant;

/** Some fields of an object, written as an object of their own under the same dictionary. Not thread-safe. */
public final class FieldSubset {
    private int[] ids = new int[8];
    private int[] positions = new int[8];
    private int[] sizes = new int[8];
    private int count;
    private int allIds;
    private int length;

    /** An empty subset. */
    public FieldSubset() {}

    /** Takes the field that the cursor is on. Fields keep the order in which they are added. */
    public void add(ChildCursor field) {
        if (count == ids.length) {
            ids = ArrayLengths.doubled(ids);
            positions = ArrayLengths.doubled(positions);
            sizes = ArrayLengths.doubled(sizes);
        }
        ids[count] = field.keyId();
        positions[count] = field.position();
        sizes[count] = field.limit() - field.position();
        allIds |= ids[count];
        length += sizes[count++];
    }

    /** Whether no field has been added since the last {@link #moveTo}. */
    public boolean isEmpty() {
        return count == 0;
    }

    /** Appends the object to {@code out}, copying its values from the array that the cursor walked, and starts anew. */
    public void moveTo(ByteSink out, byte[] source) {
        int idWidth = Header.widthOf(allIds);
        int width = Header.widthOf(length);
        boolean large = count > 0xFF;
        byte[] bytes = out.reserve(9 + (long) count * (idWidth + width) + length);
        int position = out.size();
        bytes[position] =
                (byte) (Header.OBJECT | width - 1 << 2 | idWidth - 1 << 4 | (large ? Header.LARGE_OBJECT : 0));
        // Every number is written as four bytes, and what follows overwrites the excess.
        LittleEndian.putInt(bytes, position + 1, count);
        position += large ? 5 : 2;
        for (int i = 0; i < count; i++, position += idWidth) {
            LittleEndian.putInt(bytes, position, ids[i]);
        }
        for (int i = 0, offset = 0; i < count; offset += sizes[i++], position += width) {
            LittleEndian.putInt(bytes, position, offset);
        }
        LittleEndian.putInt(bytes, position, length);
        position += width;
        for (int i = 0; i < count; position += sizes[i++]) {
            System.arraycopy(source, positions[i], bytes, position, sizes[i]);
        }
        out.setSize(position);
        count = 0;
        allIds = 0;
        length = 0;
    }
}
