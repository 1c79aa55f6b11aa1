package dev.vaterite.runtime.parquet.page;

import dev.vaterite.runtime.parquet.io.Failures;
import dev.vaterite.variant.LittleEndian;

/** A place in a page, whose array is padded so that a whole word can be loaded at any byte of it. */
final class PageBytes {
    final byte[] data;
    final int end;
    int position;

    PageBytes(byte[] data, int position, int end) {
        this.data = data;
        this.position = position;
        this.end = end;
    }

    int remaining() {
        return end - position;
    }

    /** Steps over some bytes, and returns where they start. */
    int take(long length) {
        if (length < 0 || length > end - position) {
            throw Failures.pageEndsEarly();
        }
        int start = position;
        position += (int) length;
        return start;
    }

    /** Steps over some bytes, and returns a reader of them. */
    PageBytes split(long length) {
        int start = take(length);
        return new PageBytes(data, start, position);
    }

    /** Like {@link #split}, for bytes that follow their length. */
    PageBytes splitPrefixed() {
        return split(LittleEndian.getInt(data, take(Integer.BYTES)));
    }

    int readByte() {
        if (position >= end) {
            throw Failures.pageEndsEarly();
        }
        return data[position++] & 0xFF;
    }

    long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw Failures.damaged("a number in a page has more than 64 bits");
    }

    long readZigzag() {
        long value = readVarint();
        return value >>> 1 ^ -(value & 1);
    }
}
