package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.variant.ByteSink;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Counts distinct hashes: exactly up to 1,024, and then as a HyperLogLog with a standard error of 0.8%. */
public final class DistinctSketch implements Summaries.Summary {
    private static final int INDEX_BITS = 14;
    private static final int REGISTERS = 1 << INDEX_BITS;
    private static final int MOST_EXACT = 1024;
    private static final int HIGHEST_RANK = Long.SIZE - INDEX_BITS + 1;

    /** Open addressing, at most half full. Every hash is odd, so zero marks a free slot. */
    private long[] hashes = new long[4];

    private int count;
    private byte[] registers = {};

    public void add(long hash) {
        long odd = hash | 1;
        if (registers.length > 0) {
            int register = (int) (odd >>> Long.SIZE - INDEX_BITS);
            registers[register] =
                    (byte) Math.max(registers[register], Long.numberOfLeadingZeros(odd << INDEX_BITS) + 1);
            return;
        }
        int slot = (int) (odd >>> 1) & hashes.length - 1;
        while (hashes[slot] != 0 && hashes[slot] != odd) {
            slot = slot + 1 & hashes.length - 1;
        }
        count += hashes[slot] == 0 ? 1 : 0;
        hashes[slot] = odd;
        if (2 * count > hashes.length) {
            rebuild(count > MOST_EXACT);
        }
    }

    private void rebuild(boolean asRegisters) {
        long[] known = hashes;
        hashes = new long[asRegisters ? 0 : 2 * known.length];
        registers = new byte[asRegisters ? REGISTERS : 0];
        count = 0;
        for (long hash : known) {
            if (hash != 0) {
                add(hash);
            }
        }
    }

    /** Ertl's estimator ("New cardinality estimation algorithms for HyperLogLog sketches"), which needs no bias table. */
    public long estimate() {
        if (registers.length == 0) {
            return count;
        }
        int[] histogram = new int[HIGHEST_RANK + 1];
        for (byte rank : registers) {
            histogram[rank]++;
        }
        double sum = 0;
        for (int rank = HIGHEST_RANK; rank > 0; rank--) {
            sum = (sum + histogram[rank]) / 2;
        }
        double power = (double) histogram[0] / REGISTERS;
        sum += REGISTERS * power;
        for (double weight = REGISTERS; power > 0 && power < 1; weight *= 2) {
            power *= power;
            sum += weight * power;
        }
        return Math.round((double) REGISTERS * REGISTERS / (2 * StrictMath.log(2) * sum));
    }

    /** The registers, or the hashes, which take fewer bytes than they. */
    @Override
    public void write(ByteSink out) {
        out.append(registers, 0, registers.length);
        ByteBuffer exact = ByteBuffer.allocate(Long.BYTES * count);
        Arrays.stream(hashes).filter(hash -> hash != 0).forEach(exact::putLong);
        out.append(exact.array(), 0, exact.position());
    }

    @Override
    public void merge(ByteBuffer in) {
        if (in.remaining() < REGISTERS) {
            while (in.hasRemaining()) {
                add(in.getLong());
            }
            return;
        }
        if (registers.length == 0) {
            rebuild(true);
        }
        for (int register = 0; register < REGISTERS; register++) {
            registers[register] = (byte) Math.max(registers[register], in.get());
        }
    }

    @Override
    public long retainedBytes() {
        return 56 + 8L * hashes.length + registers.length;
    }
}
