package dev.vaterite.conformance;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.vaterite.spark.Division;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** The scripts give their answers on Spark too, however the work is divided. */
class SparkScriptsTest {
    private static final Set<String> QUICK =
            Set.of("aggregates.sql", "analyst-queries.sql", "guarded-casts.sql", "joins.sql");

    @TempDir
    Path temporary;

    @AfterAll
    static void restoreSettings() {
        Division.NONE.apply();
    }

    @TestFactory
    Stream<DynamicTest> someScripts() throws IOException {
        return Script.ours().stream()
                .filter(script -> QUICK.contains(script.toString()))
                .map(script -> test(script, Layout.SHREDDED, Division.BROADCAST));
    }

    @Tag("long")
    @TestFactory
    Stream<DynamicTest> allScripts() throws IOException {
        return Script.ours().stream().flatMap(this::everyWay);
    }

    @Tag("long")
    @TestFactory
    Stream<DynamicTest> sharedCases() throws IOException {
        return Script.shared().stream().flatMap(this::everyWay);
    }

    /** Only the shredded tables have several row groups to divide. */
    private Stream<DynamicTest> everyWay(Script script) {
        return Stream.of(
                test(script, Layout.JSON_LINES, Division.NONE),
                test(script, Layout.UNSHREDDED, Division.NONE),
                test(script, Layout.SHREDDED, Division.BROADCAST),
                test(script, Layout.SHREDDED, Division.SHUFFLE));
    }

    private DynamicTest test(Script script, Layout layout, Division division) {
        return dynamicTest(script + ", " + layout + ", " + division, () -> {
            division.apply();
            script.run(layout, Division.PROPERTY, temporary);
        });
    }
}
