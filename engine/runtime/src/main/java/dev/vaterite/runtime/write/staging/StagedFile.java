package dev.vaterite.runtime.write.staging;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;

/** One file that appears whole or not at all. */
public final class StagedFile extends Staging {
    public StagedFile(Path target, boolean overwrite) {
        super(target, overwrite);
        if (targetExists() && !overwrite) {
            throw alreadyExists();
        }
        if (targetExists() && !Files.isRegularFile(this.target)) {
            throw new VateriteException(
                    ErrorCode.ACCESS_DENIED, "cannot replace " + target + ": it is not a regular file");
        }
    }

    /** Writes a small file. Without {@code overwrite}, an existing one is {@link ErrorCode#ALREADY_EXISTS}. */
    public static void write(Path target, byte[] content, boolean overwrite) {
        try (StagedFile staged = new StagedFile(target, overwrite)) {
            OutputFile file = staged.create("");
            file.write(content);
            file.finish();
            staged.commit();
        }
    }

    @Override
    OutputFile open(String name) throws IOException {
        // Whoever opened the file before its permissions were set could go on reading it.
        OutputFile file = hasPermissions(target)
                ? new OutputFile(
                        temporary, target, PosixFilePermissions.asFileAttribute(Files.getPosixFilePermissions(target)))
                : new OutputFile(temporary, target);
        try {
            inheritPermissions();
        } catch (IOException e) {
            file.abandon();
            throw e;
        }
        return file;
    }

    @Override
    void adopt(Path written) throws IOException {
        if (hasPermissions(target)) {
            Files.setPosixFilePermissions(written, Files.getPosixFilePermissions(target));
        }
        Files.move(written, temporary);
    }

    @Override
    void publish() throws IOException {
        if (overwrite) {
            Files.move(temporary, target, StandardCopyOption.ATOMIC_MOVE);
            return;
        }
        try {
            claimName();
        } catch (FileAlreadyExistsException e) {
            throw alreadyExists();
        }
    }

    /** A rename would replace the file of a writer that finished a moment sooner; a new link fails instead. */
    private void claimName() throws IOException {
        try {
            Files.createLink(target, temporary);
        } catch (FileSystemException | UnsupportedOperationException e) {
            // Either the name is taken, which the move finds too, or this file system has no links.
            Files.move(temporary, target);
        }
    }
}
