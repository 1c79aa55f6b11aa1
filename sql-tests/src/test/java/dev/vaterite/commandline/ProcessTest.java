package dev.vaterite.commandline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own shows: pipes, signals, locales and the launcher. */
class ProcessTest {
    @TempDir
    Path scratch;

    @Test
    void aClosedPipeEndsQuietly() throws Exception {
        assertThat(
                        Checkout.shell(
                                scratch,
                                "{ " + Checkout.PROGRAM
                                        + " --format csv 'SELECT n FROM range(1000000000000) t(n)'; echo $? >&2; } | head -n 2"))
                .isEqualTo("n\n0\n141\n");
    }

    @Test
    void textStaysUtf8InAnAsciiLocale() throws Exception {
        assertThat(Checkout.shell(
                        scratch, "echo \"SELECT upper('é語') AS ü\" | LC_ALL=C " + Checkout.PROGRAM + " --format jsonl"))
                .isEqualTo("{\"ü\":\"É語\"}\n");
    }

    @Test
    void aSignalLeavesNoHalfWrittenFile() throws Exception {
        assertThat(Checkout.shell(scratch, """
                        mkdir data
                        %s -d data "COPY (SELECT n FROM range(1000000000000) t(n)) TO 'out.parquet'" &
                        while [ -z "$(ls -A data)" ] && kill -0 $!; do sleep 0.1; done
                        kill $!; wait $!; ls -A data
                        """.formatted(Checkout.PROGRAM))).isEmpty();
    }

    @Test
    @Tag("long")
    void theLauncherBuildsOnceAndWorksThroughLinksInAnyLocale() throws Exception {
        Path copy = scratch.resolve("a checkout");
        for (String part : List.of(
                "vaterite",
                "pom.xml",
                ".mvn",
                "sample",
                "jdbc-driver/pom.xml",
                "jdbc-driver/src/main",
                "sql-tests/pom.xml")) {
            Checkout.copy(part, copy);
        }
        try (Stream<Path> modules = Files.list(Checkout.ROOT.resolve("engine"))) {
            for (Path module : modules.toList()) {
                Checkout.copy("engine/" + module.getFileName() + "/pom.xml", copy);
                Checkout.copy("engine/" + module.getFileName() + "/src", copy);
            }
        }
        String run = "LC_ALL=C bin/v --format csv \"SELECT length('é語') AS ü\"";
        assertThat(Checkout.shell(
                        scratch,
                        "mkdir bin; ln -s '../a checkout/vaterite' bin/link; ln -s link bin/v; " + run + " 2>errors"))
                .isEqualTo("ü\n2\n");
        assertThat(scratch.resolve("errors")).content().contains("building");
        assertThat(Checkout.shell(scratch, "VATERITE_JAVA_OPTIONS=-Xshare:on " + run))
                .isEqualTo("ü\n2\n");
    }
}
