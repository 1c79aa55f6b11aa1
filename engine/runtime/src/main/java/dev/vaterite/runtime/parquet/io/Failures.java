package dev.vaterite.runtime.parquet.io;

import dev.vaterite.runtime.format.DataFile;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;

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

    /** The same error with its place, unless it comes from the file system and so names the file already. */
    public static VateriteException in(DataFile file, String part, VateriteException failure) {

        return failure.code() == ErrorCode.IO_ERROR
                        || failure.code() == ErrorCode.FILE_NOT_FOUND
                        || failure.code() == ErrorCode.ACCESS_DENIED
                ? failure
                : failure.at(file.path() + part);
    }
}
