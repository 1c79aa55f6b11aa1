package dev.vaterite.runtime.write.staging;

import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Output under a hidden name beside its target, until {@link #commit()} renames it. Closing removes what is left. */
public abstract sealed class Staging implements AutoCloseable permits StagedFile, StagedFolder {
    final Path target;
    final Path parent;
    final Path temporary;
    final boolean overwrite;
    private @Nullable OutputFile current;

    Staging(Path path, boolean overwrite) {
        this.target = followLinks(path);
        Path folder = target.getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw new VateriteException(
                    ErrorCode.FILE_NOT_FOUND, "cannot write " + path + ": the folder to hold it does not exist");
        }
        this.parent = folder;
        this.temporary = hiddenName();
        this.overwrite = overwrite;
    }

    /** A link is written through, as a shell would. */
    private static Path followLinks(Path path) {
        try {
            return path.toRealPath();
        } catch (NoSuchFileException e) {
            return path.toAbsolutePath();
        } catch (IOException e) {
            throw FileErrors.ofWriting(path, e);
        }
    }

    /** Starts the next file, once the last is finished. A lone file ignores the name, which is relative to a folder. */
    public final OutputFile create(String name) {
        try {
            current = open(name);
            return current;
        } catch (IOException e) {
            throw FileErrors.ofWriting(target, e);
        }
    }

    /** Puts the finished files in the target's place. */
    public final void commit() {
        try {
            publish();
            sync(parent);
        } catch (IOException e) {
            throw FileErrors.ofWriting(target, e);
        }
    }

    @Override
    public final void close() {
        try {
            if (current != null) {
                current.abandon();
            }
            delete(temporary);
        } catch (IOException e) {
            throw FileErrors.ofWriting(temporary, e);
        }
    }

    abstract OutputFile open(String name) throws IOException;

    abstract void adopt(Path written) throws IOException;

    abstract void publish() throws IOException;

    final Path hiddenName() {
        return parent.resolve(".vaterite-" + UUID.randomUUID() + ".tmp");
    }

    final boolean targetExists() {
        return Files.exists(target, LinkOption.NOFOLLOW_LINKS);
    }

    final VateriteException alreadyExists() {
        return new VateriteException(
                ErrorCode.ALREADY_EXISTS, target + " already exists; add OVERWRITE true to replace it");
    }

    /** What replaces private data must be private too, from before its first byte. */
    final void inheritPermissions() throws IOException {
        if (hasPermissions(target)) {
            Files.setPosixFilePermissions(temporary, Files.getPosixFilePermissions(target));
        }
    }

    static boolean hasPermissions(Path path) {
        return Files.getFileAttributeView(path, PosixFileAttributeView.class) != null && Files.exists(path);
    }

    /** Makes a folder's entries durable, where folders can be opened: on POSIX file systems. */
    static void sync(Path folder) throws IOException {
        if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel channel = FileChannel.open(folder, StandardOpenOption.READ)) {
                channel.force(true);
            }
        }
    }

    /** A folder and all below it, parents first, without following links. */
    static List<Path> tree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList();
        } catch (UncheckedIOException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    static void delete(Path root) throws IOException {
        if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
            List<Path> paths = tree(root);
            for (int i = paths.size() - 1; i >= 0; i--) {
                Files.delete(paths.get(i));
            }
        }
    }
}
