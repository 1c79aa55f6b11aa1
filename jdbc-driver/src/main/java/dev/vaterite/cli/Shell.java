package dev.vaterite.cli;

import dev.vaterite.runtime.format.FileErrors;
import dev.vaterite.sql.Session;
import dev.vaterite.sql.TableEntry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** Reads statements from a terminal until the user leaves. */
final class Shell {
    private static final int TABLES_GREETED = 8;
    private static final String HELP = """
            End a statement with a semicolon. Until then, Enter starts a new line.

              SHOW TABLES;                 The folder's tables and views
              DESCRIBE t;                  A table's columns
              SUMMARIZE t;                 The paths in its documents, with their types
              SELECT v:a.b[0] FROM t;      A value in each document
              SELECT * FROM 'x/*.jsonl';   Files by their path
              SHOW FUNCTIONS;              What you can call

              .format table|csv|jsonl      How rows are printed
              .help                        This text
              .quit                        Leave, as Ctrl-D does

            Tab completes tables, columns, functions and paths. Up and Ctrl-R bring back
            earlier statements. Ctrl-C cancels a query, or clears what you typed.
            """;

    private final ScriptRunner runner;
    private final Streams streams;
    private Format format;

    private Shell(ScriptRunner runner, Streams streams, Format format) {
        this.runner = runner;
        this.streams = streams;
        this.format = format;
    }

    static ExitStatus run(Session session, ScriptRunner runner, Streams streams, Format format) {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .ffm(false)
                .graphemeCluster(false)
                .encoding(StandardCharsets.UTF_8)
                .stdinEncoding(StandardCharsets.UTF_8)
                .stdoutEncoding(StandardCharsets.UTF_8)
                .build()) {
            terminal.handle(Terminal.Signal.INT, signal -> runner.cancel());
            LineReader reader = LineReaderBuilder.builder()
                    .terminal(terminal)
                    .parser(new ShellInput())
                    .completer(new Completion(session))
                    .variable(LineReader.HISTORY_FILE, historyFile())
                    .variable(LineReader.SECONDARY_PROMPT_PATTERN, "     ...> ")
                    .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                    .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                    .option(LineReader.Option.CASE_INSENSITIVE, true)
                    .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                    .build();
            streams.print(greeting(session));
            new Shell(runner, streams, format).converse(reader);
            return ExitStatus.DONE;
        } catch (IOException e) {
            throw FileErrors.of(Path.of("the terminal"), e);
        }
    }

    private static Path historyFile() {
        String chosen = System.getenv("VATERITE_HISTORY");
        return chosen == null ? Path.of(System.getProperty("user.home"), ".vaterite_history") : Path.of(chosen);
    }

    private static String greeting(Session session) {
        List<TableEntry> tables = session.tables();
        String names = tables.stream()
                .limit(TABLES_GREETED)
                .map(table -> DisplayText.escape(table.name()))
                .collect(Collectors.joining(", ", "Tables: ", tables.size() > TABLES_GREETED ? ", …\n" : "\n"));
        return Program.version() + ". End statements with a semicolon; .help says more.\n"
                + (tables.isEmpty() ? "" : names);
    }

    private void converse(LineReader reader) {
        boolean staying = true;
        while (staying) {
            try {
                staying = answer(reader.readLine("vaterite> "));
            } catch (UserInterruptException cleared) {
                if (cleared.getPartialLine().isEmpty()) {
                    streams.print("To leave, press Ctrl-D.\n");
                }
            } catch (EndOfFileException e) {
                staying = false;
            }
        }
    }

    /** Returns whether to go on. */
    private boolean answer(String input) {
        List<String> command = ShellInput.command(input);
        if (command.isEmpty()) {
            runTimed(input);
            return true;
        }
        switch (command.get(0)) {
            case "quit", "exit", "q" -> {
                return false;
            }
            case "help", "h", "?" -> streams.print(HELP);
            case "format" -> chooseFormat(String.join(" ", command.subList(1, command.size())));
            default -> streams.tell("There is no such command; .help lists them.\n");
        }
        return true;
    }

    private void chooseFormat(String name) {
        for (Format candidate : Format.values()) {
            if (candidate.toString().equals(name)) {
                format = candidate;
                return;
            }
        }
        streams.tell("The format is " + format + "; .format takes table, csv or jsonl.\n");
    }

    private void runTimed(String script) {
        long started = System.nanoTime();
        ExitStatus status = runner.run(script, format);
        if (status == ExitStatus.INTERRUPTED) {
            streams.print("\nCancelled.\n");
        } else if (status == ExitStatus.DONE && !script.isBlank()) {
            streams.print(String.format(Locale.ROOT, "Time: %.3f s\n", (System.nanoTime() - started) / 1e9));
        }
    }
}
