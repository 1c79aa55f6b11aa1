package dev.vaterite.benchmark;

import dev.vaterite.interop.VariantLibrary;
import dev.vaterite.variant.VariantBuilder;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Builds an object of integers from shuffled keys. */
@State(Scope.Thread)
public class BuildBenchmark {
    @Param("VATERITE")
    public VariantLibrary library;

    @Param("256")
    public int fields;

    private final VariantBuilder builder = new VariantBuilder();
    private final String[][] keys = new String[Samples.VARIETY][];
    private int turn;

    @Setup
    public void prepare() {
        Arrays.setAll(keys, version -> Samples.keys(fields, version));
    }

    @Benchmark
    public Object newBuilder() {
        return library.build(keys[turn++ & Samples.VARIETY - 1]);
    }

    /** Ours alone: the other libraries' builders cannot be reset. */
    @Benchmark
    public Object keptBuilder() {
        return VariantLibrary.buildWith(builder.reset(), keys[turn++ & Samples.VARIETY - 1]);
    }
}
