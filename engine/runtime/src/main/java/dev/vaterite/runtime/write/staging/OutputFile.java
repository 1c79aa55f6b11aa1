package dev.vaterite.runtime.write.staging;

import dev.vaterite.runtime.format.FileErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.Set;

/** A new file, written from start to end by one thread at a time. */
public final class OutputFile {
    /** The JDK copies each write to a native buffer of the same size, which the thread then keeps. */
    private static final int MOST_PER_WRITE = 1 << 18;

    private final FileChannel channel;
    private final Path target;
    private final ByteBuffer buffer = ByteBuffer.allocate(1 << 14);
    private long position;

    /** Errors name the {@code target}, since the user does not know the temporary path. */
    OutputFile(Path path, Path target, FileAttribute<?>... attributes) throws IOException {
        this.channel =
                FileChannel.open(path, Set.of(StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE), attributes);
        this.target = target;
    }

    /** The number of bytes written. */
    public long position() {
        return position;
    }

    public void write(byte[] bytes) {
        write(bytes, bytes.length);
    }

    public void write(byte[] bytes, int length) {
        try {
            if (length > buffer.remaining()) {
                flush();
            }
            if (length <= buffer.remaining()) {
                buffer.put(bytes, 0, length);
            } else {
                for (int done = 0; done < length; ) {
                    done += channel.write(ByteBuffer.wrap(bytes, done, Math.min(MOST_PER_WRITE, length - done)));
                }
            }
            position += length;
        } catch (IOException e) {
            throw FileErrors.ofWriting(target, e);
        }
    }

    /** Closes the file once all of it is on the disk. */
    public void finish() {
        try (channel) {
            flush();
            channel.force(true);
        } catch (IOException e) {
            throw FileErrors.ofWriting(target, e);
        }
    }

    void abandon() throws IOException {
        channel.close();
    }

    private void flush() throws IOException {
        for (buffer.flip(); buffer.hasRemaining(); ) {
            channel.write(buffer);
        }
        buffer.clear();
    }
}
