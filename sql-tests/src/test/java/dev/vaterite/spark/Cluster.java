package dev.vaterite.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.vaterite.clients.BuiltJar;
import dev.vaterite.commandline.Checkout;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A master and workers, each a process on the loopback address. They have Spark's jars, and none of ours. */
final class Cluster implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final String JVM_OPTIONS = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
    private static final Path SPARK_JAR = Checkout.ROOT.resolve("engine/spark/target/vaterite-spark.jar");

    private final Path home;
    private final String url;
    private final List<Process> processes = new ArrayList<>();

    Cluster(Path home) throws IOException {
        BuiltJar.require();
        assumeTrue(Files.exists(SPARK_JAR), "the jar has not been built");
        this.home = home;
        Path jars = Files.createDirectories(home.resolve("jars"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator)) {
            if (entry.endsWith(".jar")
                    && !Path.of(entry).getFileName().toString().matches("(vaterite|calcite|avatica|re2j).*")) {
                Files.createSymbolicLink(jars.resolve(entry.hashCode() + ".jar"), Path.of(entry));
            }
        }
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getByName(HOST))) {
            port = free.getLocalPort();
        }
        this.url = "spark://" + HOST + ":" + port;
        start(
                List.of(),
                "-Dspark.master.rest.enabled=false",
                "org.apache.spark.deploy.master.Master",
                "--host",
                HOST,
                "--port",
                port,
                "--webui-port",
                0);
    }

    String url() {
        return url;
    }

    Process addWorker() throws IOException {
        return start(
                List.of(),
                "org.apache.spark.deploy.worker.Worker",
                "--host",
                HOST,
                "--webui-port",
                0,
                "--cores",
                1,
                "--memory",
                "1g",
                "--work-dir",
                home.resolve("work" + processes.size()),
                url);
    }

    /** What a program prints that has the built jars, and starts once it has two workers. */
    List<String> run(Class<?> main, Object... arguments) throws IOException, InterruptedException {
        List<Object> command = new ArrayList<>(List.of(
                "-Dspark.cores.max=2",
                "-Dspark.scheduler.minRegisteredResourcesRatio=1",
                "-Dspark.scheduler.maxRegisteredResourcesWaitingTime=5m",
                "-Dspark.executor.extraJavaOptions=" + JVM_OPTIONS,
                "-Dspark.shuffle.io.maxRetries=0",
                "-Dspark.sql.files.minPartitionNum=24",
                "-Dspark.sql.files.openCostInBytes=1",
                "-Dspark.sql.autoBroadcastJoinThreshold=-1",
                "-Dspark.sql.adaptive.coalescePartitions.minPartitionSize=1",
                main.getName()));
        command.addAll(List.of(arguments));
        Path log = nextLog();
        Process client = start(
                List.of(
                        BuiltJar.require(),
                        SPARK_JAR,
                        Path.of("target/test-classes").toAbsolutePath()),
                command.toArray());
        boolean succeeded = client.waitFor(8, TimeUnit.MINUTES) && client.exitValue() == 0;
        assertThat(succeeded).as(Files.readString(Path.of(log + ".errors"))).isTrue();
        return Files.readAllLines(log);
    }

    private Path nextLog() {
        return home.resolve("output" + processes.size());
    }

    private Process start(List<Path> ours, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(List.of(JVM_OPTIONS.split(" ")));
        command.addAll(List.of(
                "-Xmx1g",
                "-Djava.io.tmpdir=" + home,
                "-cp",
                Stream.concat(ours.stream(), Stream.of(home.resolve("jars/*")))
                        .map(Path::toString)
                        .collect(Collectors.joining(File.pathSeparator))));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(home.toFile())
                .redirectOutput(nextLog().toFile())
                .redirectError(new File(nextLog() + ".errors"));
        builder.environment()
                .putAll(Map.of("SPARK_HOME", home.toString(), "SPARK_SCALA_VERSION", "2.13", "SPARK_LOCAL_IP", HOST));
        Process process = builder.start();
        processes.add(process);
        return process;
    }

    @Override
    public void close() {
        processes.stream()
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
        processes.forEach(process -> process.onExit().join());
    }
}
