package dev.vaterite.cli;

import dev.vaterite.runtime.context.Settings;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.sql.Backend;
import dev.vaterite.sql.Session;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** What the arguments ask for. */
record Invocation(
        @Nullable Path folder,
        Format format,
        @Nullable String sql,
        @Nullable Path script,
        boolean readOnly,
        @Nullable Path tempDirectory,
        @Nullable String sparkMaster) {
    /** Built by calls, since reading annotations would slow every start. */
    static CommandLine grammar() {
        CommandSpec command = CommandSpec.create().name("vaterite");
        command.addPositional(PositionalParamSpec.builder()
                .index("0")
                .arity("0..1")
                .type(String.class)
                .paramLabel("SQL")
                .description("Statements, separated by semicolons. Without them or -f, they are read from standard"
                        + " input, or a shell opens on a terminal.")
                .build());
        add(
                command,
                Path.class,
                "FOLDER",
                "Use this folder's files as tables, and reach nothing outside it."
                        + " By default the working directory's are, and any path can be reached.",
                "-d",
                "--directory");
        add(command, Path.class, "SCRIPT", "Run the statements in this UTF-8 file.", "-f", "--file");
        add(command, Format.class, "FORMAT", "table (the default), csv or jsonl.", "--format");
        add(command, boolean.class, "", "Refuse statements that write files.", "--read-only");
        add(command, Path.class, "FOLDER", "Where large queries spill.", "--temp-directory");
        add(
                command,
                String.class,
                "URL",
                "Run queries on Spark, whose jars must be on the class path.",
                "--spark-master");
        command.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        command.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        return new CommandLine(command)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setInterpolateVariables(false);
    }

    private static void add(CommandSpec command, Class<?> type, String label, String description, String... names) {
        command.addOption(OptionSpec.builder(names)
                .type(type)
                .paramLabel(label)
                .description(description)
                .build());
    }

    static String help(CommandLine grammar) {
        Map<String, String> statuses = new LinkedHashMap<>();
        for (ExitStatus status : ExitStatus.values()) {
            statuses.put(Integer.toString(status.code()), status.meaning());
        }
        grammar.getCommandSpec()
                .usageMessage()
                .customSynopsis("vaterite [-d FOLDER] [--format FORMAT] [\"SQL\" | -f SCRIPT]")
                .description("Runs SQL on Parquet and JSON files.", "")
                .sortOptions(false)
                .exitCodeListHeading("%nExit codes:%n")
                .exitCodeList(statuses)
                .footerHeading("%nExamples:%n")
                .footer(
                        "  vaterite \"SELECT v:type, count(*) FROM 'events.jsonl' GROUP BY 1\"",
                        "  vaterite -d data \"SUMMARIZE events\"",
                        "  vaterite \"COPY (SELECT v FROM 'logs/*.jsonl.gz') TO 'logs.parquet'\"");
        return grammar.getUsageMessage(CommandLine.Help.Ansi.OFF);
    }

    static Invocation of(ParseResult parsed) {
        CommandLine grammar = parsed.commandSpec().commandLine();
        Invocation invocation = new Invocation(
                parsed.matchedOptionValue("-d", null),
                parsed.matchedOptionValue("--format", Format.TABLE),
                parsed.matchedPositionalValue(0, null),
                parsed.matchedOptionValue("-f", null),
                parsed.matchedOptionValue("--read-only", false),
                parsed.matchedOptionValue("--temp-directory", null),
                parsed.matchedOptionValue("--spark-master", null));
        if (invocation.sql != null && invocation.script != null) {
            throw new ParameterException(grammar, "give SQL or -f, not both");
        }
        // Java puts U+FFFD for the bytes that it cannot decode, which would silently change a query's answer.
        if (invocation.sql != null && invocation.sql.indexOf(0xfffd) >= 0) {
            throw new ParameterException(
                    grammar, "the SQL has bytes that are not text in this locale; pass it in UTF-8 on standard input");
        }
        return invocation;
    }

    Session openSession() {
        if (sparkMaster != null) {
            // Spark would log every task to the terminal.
            System.getProperties().putIfAbsent("spark.log.level", "ERROR");
        }
        Settings settings = Settings.defaults();
        return new Session(
                folder == null ? DataFolder.open(Path.of("")) : DataFolder.confinedTo(folder),
                tempDirectory == null ? settings : settings.withTempDirectory(tempDirectory),
                readOnly,
                Backend.of(sparkMaster));
    }
}
