package dev.vaterite.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;

/** Finds test files that other programs wrote, which lie beside the checkout and may be absent. */
public final class Shared {
    private Shared() {}

    /** A path such as {@code corpus/writers}. Skips the calling test if it is absent and not required. */
    public static Path path(String relative) {
        Path path = Path.of(System.getProperty("shared.directory"), relative)
                .toAbsolutePath()
                .normalize();
        if (Boolean.getBoolean("shared.required")) {
            assertThat(path).exists();
        }
        assumeTrue(Files.exists(path), () -> path + " is absent");
        return path;
    }
}
