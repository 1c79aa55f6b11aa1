package dev.vaterite.runtime.file;

import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import org.jspecify.annotations.Nullable;

/** One version of one file. A file that has changed is a different key in any cache. */
public record DataFile(
        Path path, long size, FileTime modified, @Nullable Object identity) {
    public static DataFile of(Path path, BasicFileAttributes attributes) {
        return new DataFile(path, attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
    }
}
