package dev.vaterite.runtime.format;

import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One version of one file. A file that has changed is a different key in any cache. */
public record DataFile(
        Path path, long size, FileTime modified, @Nullable Object identity) implements Serializable {
    public static DataFile of(Path path, BasicFileAttributes attributes) {
        return new DataFile(path, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
    }

    /** Throws if the path now holds another version. Called after a read, it vouches for the bytes read. */
    public void requireUnchanged() {
        try {
            BasicFileAttributes now = Files.readAttributes(path, BasicFileAttributes.class);
            if (now.size() != size || !now.lastModifiedTime().equals(modified) || !mayBe(now.fileKey())) {
                throw FileErrors.changed(path);
            }
        } catch (NoSuchFileException e) {
            throw FileErrors.changed(path);
        } catch (IOException e) {
            throw FileErrors.of(path, e);
        }
    }

    private boolean mayBe(@Nullable Object key) {
        if (identity instanceof Described described) {
            return !described.process.equals(Described.THIS_PROCESS) || described.key.equals(String.valueOf(key));
        }
        return identity == null || identity.equals(key);
    }

    private Object writeReplace() {
        return new Serialized(
                path.toUri(),
                size,
                modified.toInstant(),
                identity instanceof Described described
                        ? described
                        : new Described(String.valueOf(identity), Described.THIS_PROCESS));
    }

    /** An identity cannot be checked on another machine, but it still tells versions apart in the caches there. */
    private record Described(String key, UUID process) implements Serializable {
        static final UUID THIS_PROCESS = UUID.randomUUID();
    }

    private record Serialized(URI location, long size, Instant modified, Described identity) implements Serializable {
        private Object readResolve() {
            return new DataFile(Path.of(location), size, FileTime.from(modified), identity);
        }
    }
}
