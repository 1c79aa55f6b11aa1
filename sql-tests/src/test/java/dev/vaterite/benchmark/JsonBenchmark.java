package dev.vaterite.benchmark;

import dev.vaterite.interop.VariantLibrary;
import dev.vaterite.variant.Variant;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Converts between a String of JSON and a value, by each library's one call for it. */
@State(Scope.Thread)
public class JsonBenchmark {
    @Param("VATERITE")
    public VariantLibrary library;

    @Param("event")
    public String document;

    private final String[] texts = new String[Samples.VARIETY];
    private final byte[][] metadata = new byte[Samples.VARIETY][];
    private final byte[][] values = new byte[Samples.VARIETY][];
    private int turn;

    @Setup
    public void prepare() throws IOException {
        for (int i = 0; i < texts.length; i++) {
            texts[i] = Samples.document(document, i);
            Variant parsed = library.asOurs(library.parse(texts[i]));
            metadata[i] = parsed.metadataBytes();
            values[i] = parsed.valueBytes();
        }
    }

    @Benchmark
    public Object parse() throws IOException {
        return library.parse(texts[turn++ & Samples.VARIETY - 1]);
    }

    @Benchmark
    public String print() {
        int version = turn++ & Samples.VARIETY - 1;
        return library.print(library.open(metadata[version], values[version]));
    }
}
