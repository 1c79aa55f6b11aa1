package dev.vaterite.conformance;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Runs {@linkplain Paragraph scripts} through JDBC on every layout, with one thread and with several. */
class ScriptsTest {
    @TempDir
    Path temporary;

    @TestFactory
    List<DynamicTest> scripts() throws IOException {
        return runs(Script.ours());
    }

    @TestFactory
    List<DynamicTest> sharedCases() throws IOException {
        return runs(Script.shared());
    }

    private List<DynamicTest> runs(List<Script> scripts) {
        List<DynamicTest> tests = new ArrayList<>();
        for (Script script : scripts) {
            for (Layout layout : Layout.values()) {
                for (int threads : List.of(1, 4)) {
                    tests.add(dynamicTest(
                            script + ", " + layout + ", threads=" + threads,
                            () -> script.run(layout, ";threads=" + threads, temporary)));
                }
            }
        }
        return tests;
    }
}
