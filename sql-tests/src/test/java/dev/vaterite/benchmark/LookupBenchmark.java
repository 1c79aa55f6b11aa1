package dev.vaterite.benchmark;

import dev.vaterite.interop.VariantLibrary;
import dev.vaterite.variant.Variant;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Finds a key, given as a String, in an object that the same library built. */
@State(Scope.Thread)
public class LookupBenchmark {
    @Param("VATERITE")
    public VariantLibrary library;

    @Param("256")
    public int fields;

    /** Present or absent, after "emoji " or not. */
    @Param("present")
    public String key;

    private final String[] probes = new String[Samples.VARIETY];
    private byte[] metadata;
    private byte[] value;
    private Object opened;
    private int turn;

    @Setup
    public void prepare() {
        Variant built = library.asOurs(library.build(Samples.keys(fields, 0)));
        metadata = built.metadataBytes();
        value = built.valueBytes();
        opened = library.open(metadata, value);
        boolean emoji = key.startsWith("emoji");
        boolean present = key.endsWith("present");
        Random random = new Random(0);
        for (int i = 0; i < probes.length; i++) {
            int index = 4 * random.nextInt(fields / 4) + (emoji ? 0 : 1 + random.nextInt(3));
            probes[i] = Samples.key(2 * index + (present ? 0 : 1), emoji);
            if (library.find(opened, probes[i]) != null != present) {
                throw new IllegalStateException(library + " is wrong about " + probes[i]);
            }
        }
    }

    /** Opens the bytes for each lookup, as a scan does. */
    @Benchmark
    public Object fresh() {
        return library.find(library.open(metadata, value), probes[turn++ & Samples.VARIETY - 1]);
    }

    @Benchmark
    public Object reused() {
        return library.find(opened, probes[turn++ & Samples.VARIETY - 1]);
    }
}
