package dev.vaterite.runtime.format;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Objects;

/** Words the failures of a file system. */
public final class FileErrors {
    private FileErrors() {}

    /** Our error for a failure to read a file or list a folder. */
    public static VateriteException of(Path path, IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new VateriteException(ErrorCode.FILE_NOT_FOUND, path + " does not exist", cause);
        }
        if (cause instanceof CharacterCodingException) {
            return new VateriteException(ErrorCode.UNSUPPORTED_FILE, path + " is not UTF-8 text", cause);
        }
        return worded("cannot read " + path, cause);
    }

    /** Our error for a failure to write, rename or delete. */
    public static VateriteException ofWriting(Path path, IOException cause) {
        return worded("cannot write " + path, cause);
    }

    private static VateriteException worded(String attempt, IOException cause) {
        if (cause instanceof ClosedByInterruptException) {
            return new VateriteException(ErrorCode.CANCELLED, attempt + ": the thread was interrupted", cause);
        }
        if (cause instanceof AccessDeniedException) {
            return new VateriteException(ErrorCode.ACCESS_DENIED, attempt + ": permission denied", cause);
        }
        String reason = cause instanceof FileSystemException failure ? failure.getReason() : cause.getMessage();
        return new VateriteException(
                ErrorCode.IO_ERROR,
                attempt + ": "
                        + Objects.requireNonNullElse(reason, cause.getClass().getSimpleName()),
                cause);
    }

    public static VateriteException changed(Path path) {
        return new VateriteException(
                ErrorCode.IO_ERROR, path + " changed while the query was reading it; run the query again");
    }
}
