package dev.vaterite.runtime.write.staging;

import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.runtime.format.FileName;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HexFormat;
import java.util.regex.Pattern;

/**
 * A folder that appears whole or not at all. No call swaps two folders, so the old one is first renamed to {@code
 * .NAME.replaced}. That name only ever holds a whole folder, and is the data for as long as the target is missing.
 */
public final class StagedFolder extends Staging {
    private static final Pattern MARKER = Pattern.compile(
            "(?s)_SUCCESS|_(common_)?metadata|_(started|committed)_.*|\\..*\\.crc|\\.vaterite-.*\\.tmp");

    /** Does for this process's threads what {@link RenameLock} does for processes. */
    private static final Object RENAMING = new Object();

    public StagedFolder(Path target, boolean overwrite) {
        super(target, overwrite);
        try {
            exclusively(this::checkTarget);
        } catch (IOException e) {
            throw FileErrors.ofWriting(target, e);
        }
    }

    /** Whether a path is a folder, or was one until a crash between two renames. */
    public static boolean isFolder(Path path) {
        synchronized (RENAMING) {
            // Another process may finish its renames between the first two looks.
            return Files.isDirectory(path)
                    || (Files.isDirectory(replaced(path)) ? !Files.isRegularFile(path) : Files.isDirectory(path));
        }
    }

    private static Path replaced(Path folder) {
        return folder.resolveSibling("." + folder.getFileName() + ".replaced");
    }

    @Override
    OutputFile open(String name) throws IOException {
        begin();
        Path file = inTemporary(name);
        Files.createDirectories(file.getParent());
        return new OutputFile(file, target);
    }

    @Override
    void adopt(Path written) throws IOException {
        begin();
        for (Path path : tree(written)) {
            Path place = temporary.resolve(written.relativize(path));
            if (Files.isDirectory(path)) {
                Files.createDirectories(place);
            } else {
                Files.move(path, place);
            }
        }
    }

    private void begin() throws IOException {
        if (!Files.exists(temporary)) {
            Files.createDirectory(temporary);
            exclusively(() -> {
                recover();
                inheritPermissions();
            });
        }
    }

    /** Through a URI, a name is UTF-8 whatever charset the JVM takes the file system to have. */
    private Path inTemporary(String name) {
        String escaped = HexFormat.of()
                .withPrefix("%")
                .formatHex(name.getBytes(StandardCharsets.UTF_8))
                .replace("%2f", "/");
        String folder = temporary.toUri().toString();
        return temporary
                .getFileSystem()
                .provider()
                .getPath(URI.create(folder + (folder.endsWith("/") ? "" : "/") + escaped));
    }

    @Override
    void publish() throws IOException {
        for (Path path : tree(temporary)) {
            if (Files.isDirectory(path)) {
                sync(path);
            }
        }
        exclusively(this::swap);
    }

    private void exclusively(RenameLock.Work work) throws IOException {
        synchronized (RENAMING) {
            RenameLock.hold(parent, work);
        }
    }

    private void swap() throws IOException {
        checkTarget();
        if (overwrite && targetExists()) {
            rename(target, replaced(target));
        }
        try {
            rename(temporary, target);
        } catch (IOException e) {
            boolean lostRace = !overwrite && targetExists();
            recover();
            throw lostRace ? alreadyExists() : FileErrors.ofWriting(target, e);
        }
        sync(parent);
        recover();
    }

    private void checkTarget() throws IOException {
        recover();
        if (!targetExists()) {
            return;
        }
        if (!overwrite) {
            throw alreadyExists();
        }
        if (!Files.isDirectory(target)) {
            throw new VateriteException(
                    ErrorCode.ACCESS_DENIED, "cannot replace " + target + " with a folder of partitions: it is a file");
        }
        for (Path path : tree(target)) {
            if (!path.equals(target) && !isData(path)) {
                throw new VateriteException(
                        ErrorCode.ACCESS_DENIED,
                        "OVERWRITE will not replace the folder " + target + ": it holds " + target.relativize(path)
                                + ", which is not a data file");
            }
        }
    }

    private static boolean isData(Path path) {
        String name = String.valueOf(path.getFileName());
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            return !FileName.isHidden(name);
        }
        return Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)
                && (FileName.isHidden(name)
                        ? MARKER.matcher(name).matches()
                        : FileName.of(name).isData() || FileName.isCsv(name));
    }

    /** Brings the old folder back if no new one took its place, and otherwise deletes it. */
    private void recover() throws IOException {
        Path old = replaced(target);
        if (!Files.isDirectory(old, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        if (targetExists()) {
            Path doomed = hiddenName();
            rename(old, doomed);
            delete(doomed);
        } else {
            rename(old, target);
        }
    }

    private static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }
}
