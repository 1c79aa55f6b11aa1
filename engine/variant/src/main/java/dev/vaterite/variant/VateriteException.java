package dev.vaterite.variant;

import org.jspecify.annotations.Nullable;

/** The one exception that Vaterite throws. Its message starts with its {@link #code()}. */
public final class VateriteException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;
    private final String detail;

    /** An error whose {@code detail} names the cause and, where known, the place. */
    public VateriteException(ErrorCode code, String detail) {
        this(code, detail, null);
    }

    /** An error that another one brought about. */
    public VateriteException(ErrorCode code, String detail, @Nullable Throwable cause) {
        super(code + ": " + detail, cause);
        this.code = code;
        this.detail = detail;
    }

    /** The kind of failure. */
    public ErrorCode code() {
        return code;
    }

    /** The message without the code. */
    public String detail() {
        return detail;
    }

    /** For whoever makes light of bad input: a full heap says nothing about the input. */
    public void rethrowIfOutOfMemory() {
        if (code == ErrorCode.OUT_OF_MEMORY) {
            throw this;
        }
    }

    /** The same error, said to have happened in a file, line, column or path. */
    public VateriteException at(String place) {
        return new VateriteException(code, place + ": " + detail, this);
    }
}
