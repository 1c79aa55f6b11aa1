package dev.vaterite.clients;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Properties;
import java.util.ServiceLoader;
import javax.sql.DataSource;

/** The packaged driver, in a class loader that sees only it and the JDK, as in a BI tool. */
public final class BuiltJar {
    static final Path PATH = Path.of(System.getProperty("project.directory"), "jdbc-driver", "target", "vaterite.jar");

    private static Driver driver;

    private BuiltJar() {}

    /** Skips the calling test if the build has stopped short of packaging, as {@code mvn test} does. */
    public static Path require() {
        assumeTrue(Files.exists(PATH), "the jar has not been built");
        return PATH;
    }

    public static synchronized Driver driver() {
        if (driver == null) {
            try {
                ClassLoader loader =
                        new URLClassLoader(new URL[] {require().toUri().toURL()}, ClassLoader.getPlatformClassLoader());
                driver = ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return driver;
    }

    static Connection connect(Path folder) throws SQLException {
        return driver().connect("jdbc:vaterite:" + folder, new Properties());
    }

    static DataSource dataSource(String url) throws ReflectiveOperationException {
        return (DataSource) driver().getClass()
                .getClassLoader()
                .loadClass("dev.vaterite.jdbc.VateriteDataSource")
                .getConstructor(String.class)
                .newInstance(url);
    }
}
