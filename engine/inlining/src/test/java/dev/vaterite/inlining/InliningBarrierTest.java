package dev.vaterite.inlining;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.UnaryOperator;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

class InliningBarrierTest {
    private static final String SOURCE = """
            public class Sample implements java.util.function.UnaryOperator<long[]> {
                public long[] apply(long[] values) {
                    return new long[] {total(values, values.length), square(values, 1), mix(3, 4)};
                }
                static long total(long[] values, int count) {
                    long total = 0;
                    for (int row = 0; row < count; row++) total += square(values, row);
                    return total;
                }
                static long square(long[] values, int row) {
                    return row < 0 || row >= values.length ? -1 : values[row] * values[row];
                }
                static long mix(long value, int rounds) {
                    for (int round = 0; round < rounds; round++) value = value * 2 + 1;
                    return value;
                }
                static long[] same(long[] values) {
                    return values;
                }
            }
            """;

    @TempDir
    Path folder;

    private Path compiled;

    @BeforeEach
    void compileAndRewrite() throws IOException {
        Path source = Files.writeString(folder.resolve("Sample.java"), SOURCE);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString()))
                .isZero();
        compiled = folder.resolve("Sample.class");
        InliningBarrier.main(new String[] {folder.toString()});
    }

    @Test
    void onlyBatchMethodsBecomeTooLongToInline() throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(compiled)).accept(type, 0);
        assertThat(type.methods)
                .filteredOn(method -> InliningBarrier.length(method) > 325)
                .extracting(method -> method.name)
                .containsExactly("apply", "total");
    }

    @Test
    @SuppressWarnings("unchecked")
    void theClassPassesTheVerifierAndComputesTheSame() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            UnaryOperator<long[]> sample = (UnaryOperator<long[]>)
                    loader.loadClass("Sample").getConstructor().newInstance();
            assertThat(sample.apply(new long[] {1, 2, 3})).containsExactly(14, 4, 63);
        }
    }

    @Test
    void aSecondRunChangesNothing() throws IOException {
        byte[] once = Files.readAllBytes(compiled);
        InliningBarrier.main(new String[] {folder.toString()});
        assertThat(compiled).hasBinaryContent(once);
    }
}
