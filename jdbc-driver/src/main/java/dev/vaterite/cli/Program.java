package dev.vaterite.cli;

import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.sql.Session;
import dev.vaterite.variant.VateriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The command line, from its arguments to its exit code. */
final class Program {
    private final Streams streams;

    Program(Streams streams) {
        this.streams = streams;
    }

    static String version() {
        return "Vaterite "
                + Objects.requireNonNullElse(Program.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    ExitStatus run(String... arguments) {
        try {
            CommandLine grammar = Invocation.grammar();
            CommandLine.ParseResult parsed = grammar.parseArgs(arguments);
            if (parsed.isUsageHelpRequested() || parsed.isVersionHelpRequested()) {
                streams.print(parsed.isUsageHelpRequested() ? Invocation.help(grammar) : version() + "\n");
                return ExitStatus.DONE;
            }
            return run(Invocation.of(parsed));
        } catch (CommandLine.ParameterException e) {
            streams.tell("Error: " + DisplayText.escape(String.valueOf(e.getMessage()))
                    + "\nPut SQL in one quoted argument. For the options, run vaterite --help.\n");
            return ExitStatus.BAD_USAGE;
        } catch (VateriteException e) {
            streams.tell(ErrorReport.of(e));
            return ExitStatus.BAD_USAGE;
        } catch (UncheckedIOException e) {
            if (!streams.outputIsFile()) {
                return ExitStatus.PIPE_CLOSED;
            }
            streams.tell("Error: cannot write the output: "
                    + Objects.requireNonNull(e.getCause()).getMessage() + "\n");
            return ExitStatus.FAILED;
        }
    }

    private ExitStatus run(Invocation invocation) {
        try (Session session = invocation.openSession()) {
            ScriptRunner runner = new ScriptRunner(session, streams);
            if (streams.standard()) {
                Runtime.getRuntime().addShutdownHook(new Thread(runner::stop));
            }
            if (invocation.sql() != null) {
                return runner.run(invocation.sql(), invocation.format());
            }
            if (invocation.script() == null && streams.isInteractive()) {
                return Shell.run(session, runner, streams, invocation.format());
            }
            return runner.run(read(invocation.script()), invocation.format());
        }
    }

    private String read(@Nullable Path script) {
        try {
            return script != null
                    ? Files.readString(script)
                    : StandardCharsets.UTF_8
                            .newDecoder()
                            .decode(ByteBuffer.wrap(streams.in().readAllBytes()))
                            .toString();
        } catch (IOException e) {
            throw FileErrors.of(script != null ? script : Path.of("standard input"), e);
        }
    }
}
