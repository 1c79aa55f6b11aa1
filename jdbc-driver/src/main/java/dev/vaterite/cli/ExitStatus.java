package dev.vaterite.cli;

/** How the program ends. Signals follow the shells' convention of 128 plus their number. */
enum ExitStatus {
    DONE(0, "Every statement ran"),
    FAILED(1, "A statement failed, and those after it were not run"),
    BAD_USAGE(2, "The arguments were wrong"),
    INTERRUPTED(130, "Ctrl-C"),
    PIPE_CLOSED(141, "The program that was reading the output stopped");

    private final int code;
    private final String meaning;

    ExitStatus(int code, String meaning) {
        this.code = code;
        this.meaning = meaning;
    }

    int code() {
        return code;
    }

    String meaning() {
        return meaning;
    }
}
