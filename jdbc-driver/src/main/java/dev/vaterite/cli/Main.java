package dev.vaterite.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;

/** The command line's entry point. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        Streams streams = new Streams(
                System.in, new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), true);
        System.exit(new Program(streams).run(arguments).code());
    }
}
