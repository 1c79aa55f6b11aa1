package dev.vaterite.runtime.json;

import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** A reader's characters, as UTF-8. */
final class Utf8Stream extends InputStream {
    private static final int CHARACTERS = 8 << 10;

    private final Reader reader;
    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private final CharBuffer characters = CharBuffer.allocate(CHARACTERS);
    private final ByteBuffer encoded = ByteBuffer.allocate(3 * CHARACTERS).limit(0);

    Utf8Stream(Reader reader) {
        this.reader = reader;
    }

    @Override
    public int read() throws IOException {
        return fill() ? encoded.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (!fill()) {
            return -1;
        }
        int count = Math.min(length, encoded.remaining());
        encoded.get(into, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        boolean ended = false;
        while (!encoded.hasRemaining() && !ended) {
            ended = reader.read(characters) < 0;
            CoderResult result = encoder.reset().encode(characters.flip(), encoded.clear(), ended);
            if (result.isError()) {
                result.throwException();
            }
            characters.compact();
            encoded.flip();
        }
        return encoded.hasRemaining();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
