package dev.vaterite.runtime.parquet.io;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;

/** The errors of reading Parquet. Whoever knows the file and the column adds them on the way out. */
public final class Failures {
    private Failures() {}

    public static VateriteException damaged(String cause) {
        return new VateriteException(ErrorCode.DAMAGED_FILE, cause);
    }

    public static VateriteException unsupported(String cause) {
        return new VateriteException(ErrorCode.UNSUPPORTED_FILE, cause);
    }

    public static VateriteException pageEndsEarly() {
        return damaged("a page ends before its values do");
    }

    static VateriteException unreadable(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return new VateriteException(ErrorCode.FILE_NOT_FOUND, "the file no longer exists", cause);
        }
        ErrorCode code = cause instanceof AccessDeniedException ? ErrorCode.ACCESS_DENIED : ErrorCode.IO_ERROR;
        return new VateriteException(code, "the file cannot be read (" + cause + ")", cause);
    }
}
