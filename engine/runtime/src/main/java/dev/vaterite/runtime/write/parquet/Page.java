package dev.vaterite.runtime.write.parquet;

/** A page as the file holds it. */
@SuppressWarnings("ArrayRecordComponent")
record Page(byte[] header, byte[] body, int uncompressedBodySize) {
    int size() {
        return header.length + body.length;
    }
}
