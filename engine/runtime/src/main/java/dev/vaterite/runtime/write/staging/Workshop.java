package dev.vaterite.runtime.write.staging;

import dev.vaterite.runtime.format.FileErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.EnumSet;
import java.util.Set;

/** A hidden folder beside a target, in which other processes write files. Only those that are adopted outlast it. */
public final class Workshop implements AutoCloseable {
    private final Staging staging;
    private final Path folder;

    public Workshop(Staging staging) {
        this.staging = staging;
        this.folder = staging.hiddenName();
        try {
            Files.createDirectory(folder);
            if (Staging.hasPermissions(staging.target)) {
                shutOutNonReaders();
            }
        } catch (IOException e) {
            throw FileErrors.ofWriting(staging.target, e);
        }
    }

    /** What replaces private data must be private too. */
    private void shutOutNonReaders() throws IOException {
        Set<PosixFilePermission> target = Files.getPosixFilePermissions(staging.target);
        Set<PosixFilePermission> own = Files.getPosixFilePermissions(folder);
        if (!target.contains(PosixFilePermission.GROUP_READ)) {
            own.removeAll(EnumSet.range(PosixFilePermission.GROUP_READ, PosixFilePermission.GROUP_EXECUTE));
        }
        if (!target.contains(PosixFilePermission.OTHERS_READ)) {
            own.removeAll(EnumSet.range(PosixFilePermission.OTHERS_READ, PosixFilePermission.OTHERS_EXECUTE));
        }
        Files.setPosixFilePermissions(folder, own);
    }

    public Path folder() {
        return folder;
    }

    /** Makes a finished file, or the files of a folder, part of what the staging will publish. */
    public void adopt(Path written) {
        try {
            staging.adopt(written);
        } catch (IOException e) {
            throw FileErrors.ofWriting(staging.target, e);
        }
    }

    /** The folder is renamed first, so that a writer which is still running can add nothing to it. */
    @Override
    public void close() {
        try {
            Staging.delete(Files.move(folder, staging.hiddenName(), StandardCopyOption.ATOMIC_MOVE));
        } catch (IOException e) {
            throw FileErrors.ofWriting(folder, e);
        }
    }
}
