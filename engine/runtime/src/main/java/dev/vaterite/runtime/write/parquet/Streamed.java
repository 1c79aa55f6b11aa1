package dev.vaterite.runtime.write.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;

/** Something of Parquet's libraries that can only be written to a stream. */
@FunctionalInterface
interface Streamed {
    void writeTo(OutputStream out) throws IOException;

    static byte[] bytes(Streamed source) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            source.writeTo(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
