package dev.vaterite.benchmark;

import dev.vaterite.interop.VariantLibrary;
import dev.vaterite.variant.VariantBuilder;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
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

    /** How many shuffles take turns: few enough for our builder to remember, or too many. A power of two. */
    @Param("16")
    public int orders;

    private final VariantBuilder builder = new VariantBuilder();
    private String[][] keys;
    private int turn;

    @Setup
    public void prepare() {
        List<String> names = Arrays.asList(Samples.keys(fields, 0));
        Random random = new Random(0);
        keys = new String[orders][];
        for (int i = 0; i < orders; i++) {
            Collections.shuffle(names, random);
            keys[i] = names.toArray(String[]::new);
        }
    }

    @Benchmark
    public Object newBuilder() {
        return library.build(keys[turn++ & orders - 1]);
    }

    /** Ours alone: the other libraries' builders cannot be reset. */
    @Benchmark
    public Object keptBuilder() {
        return VariantLibrary.buildWith(builder.reset(), keys[turn++ & orders - 1]);
    }
}
