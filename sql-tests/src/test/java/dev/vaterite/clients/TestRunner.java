package dev.vaterite.clients;

import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Runs the plain tests of the classes named after a scratch folder. It prints nothing unless one fails. */
final class TestRunner {
    private TestRunner() {}

    public static void main(String[] arguments) throws Exception {
        for (String name : Arrays.asList(arguments).subList(1, arguments.length)) {
            Class<? extends WithVisits> kind = Class.forName(name).asSubclass(WithVisits.class);
            for (Method method : kind.getDeclaredMethods()) {
                if (method.isAnnotationPresent(Test.class)) {
                    WithVisits test = kind.getDeclaredConstructor().newInstance();
                    test.folder = Files.createTempDirectory(Path.of(arguments[0]), "tables");
                    test.writeTables();
                    method.invoke(test);
                }
            }
        }
    }
}
