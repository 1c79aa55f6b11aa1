package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The clients' tests again, in JVMs unlike this one, where the driver must also print nothing. */
class OtherJvmsTest {
    private static final Path THIS_JAVA = Path.of(System.getProperty("java.home"));
    private static final String CLASS_PATH = System.getProperty("java.class.path");
    private static final List<String> FOREIGN = List.of(
            "-Duser.language=tr",
            "-Duser.country=TR",
            "-Dfile.encoding=ISO-8859-1",
            "-Duser.timezone=America/New_York");
    private static final List<String> NEWER = List.of("--enable-native-access=ALL-UNNAMED");
    private static final Class<?>[] CLIENTS = {SqlLineTest.class, HikariTest.class, SpringTest.class, SweepTest.class};

    @TempDir
    Path scratch;

    @Test
    void inTurkishLatin1AndNewYork() throws Exception {
        assertThat(run(THIS_JAVA, FOREIGN, CLASS_PATH, CLIENTS)).isEmpty();
    }

    @Test
    void onJava25() throws Exception {
        assertThat(run(java25(), NEWER, CLASS_PATH, CLIENTS)).isEmpty();
    }

    @Test
    void besideAHostsLibrariesAndSettings() throws Exception {
        List<String> settings =
                List.of("-Dslf4j.provider=org.slf4j.nop.NOPServiceProvider", "-Dslf4j.internal.verbosity=WARN");
        assertThat(run(
                        THIS_JAVA,
                        settings,
                        BuiltJar.require() + File.pathSeparator + CLASS_PATH,
                        SharedClassPath.class))
                .isEmpty();
    }

    @Test
    @Tag("long")
    void sparkInTurkishLatin1AndNewYork() throws Exception {
        run(THIS_JAVA, FOREIGN, CLASS_PATH, SparkSourceTest.class);
    }

    @Test
    @Tag("long")
    void sparkOnJava25() throws Exception {
        run(java25(), NEWER, CLASS_PATH, SparkSourceTest.class);
    }

    /** What a JVM that succeeds has printed. */
    private String run(Path home, List<String> options, String classPath, Class<?>... tests) throws Exception {
        BuiltJar.require();
        List<String> command = new ArrayList<>(List.of(
                home.resolve("bin/java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dproject.directory=" + System.getProperty("project.directory")));
        ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> option.startsWith("--add-opens"))
                .forEach(command::add);
        command.addAll(options);
        command.addAll(List.of("-cp", classPath, TestRunner.class.getName(), scratch.toString()));
        Arrays.stream(tests).map(Class::getName).forEach(command::add);
        Path log = scratch.resolve("printed");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        process.waitFor(5, TimeUnit.MINUTES);
        int status = process.destroyForcibly().waitFor();
        String printed = Files.readString(log, StandardCharsets.ISO_8859_1);
        assertThat(status).as(printed).isZero();
        return printed;
    }

    /** From a variable such as JAVA25_HOME or JAVA_HOME_25_X64, or else from beside this JDK. */
    private static Path java25() throws IOException {
        List<Path> homes = new ArrayList<>();
        System.getenv().forEach((name, value) -> {
            if (name.matches("(JAVA|JDK).*HOME.*")) {
                homes.add(Path.of(value));
            }
        });
        try (Stream<Path> beside = Files.list(THIS_JAVA.getParent())) {
            beside.sorted().forEach(homes::add);
        }
        for (Path home : homes) {
            Path release = home.resolve("release");
            if (Files.isReadable(release) && Files.readString(release).contains("JAVA_VERSION=\"25")) {
                return home;
            }
        }
        return abort("there is no Java 25");
    }
}
