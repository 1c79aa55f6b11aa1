package dev.vaterite.variant;

/** Rules out nearly all keys but a few by their lengths and last four bytes, in a handful of instructions. */
final class KeyFilter {
    private static final int BITS = 12;
    private static final int MULTIPLIER = 0x9E3779B1;

    private final boolean[] marks = new boolean[1 << BITS];

    void add(byte[] key) {
        int count = Math.min(key.length, Integer.BYTES);
        int lastWord = (int) LittleEndian.getPadded(key, key.length - count, count) << Integer.SIZE - 8 * count;
        marks[hash(lastWord, key.length)] = true;
    }

    /** Given the four bytes that end with a key, whatever comes before a shorter one. */
    boolean passes(int lastWord, int length) {
        return marks[hash(lastWord, length) & marks.length - 1];
    }

    private static int hash(int lastWord, int length) {
        int own = (int) (Integer.toUnsignedLong(lastWord) >>> Integer.SIZE - 8 * Math.min(length, Integer.BYTES));
        return (own + length) * MULTIPLIER >>> -BITS;
    }
}
