package dev.vaterite.spark;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.hash.KeyEncoder;
import dev.vaterite.runtime.hash.KeyHash;
import dev.vaterite.runtime.pipeline.Pipeline;
import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.plan.SortKey;
import dev.vaterite.runtime.sort.Bisection;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Decides where in a shuffle each row goes. A block's key, modulo the number of partitions, is its partition. */
sealed interface Routing extends Serializable {
    int partitions();

    /** Rows stay in order and are cut into pages, whose numbers are the keys. */
    record InOrder(int partitions, long pageBytes) implements Routing {
        static final InOrder TOGETHER = new InOrder(1, Long.MAX_VALUE);

        /** For more, Spark would hold a task's blocks in memory to sort them. */
        private static final int PAGED_PARTITIONS = 200;

        static InOrder paged(long pageBytes) {
            return new InOrder(PAGED_PARTITIONS, pageBytes);
        }
    }

    /** Rows with equal keys go to the same partition. */
    sealed interface ByKeys extends Routing {
        List<Expr> keys();

        int[] partitionsOf(Vector[] keys, int size);
    }

    record ByHash(List<Expr> keys, int partitions) implements ByKeys {
        /** Operators divide their rows by the hashes' own bits, all of which must still vary within a partition. */
        private static final long MULTIPLIER = 0xA24BAED4963EE407L;

        @Override
        public int[] partitionsOf(Vector[] values, int size) {
            long[] hashes = KeyHash.of(values, size);
            int[] targets = new int[size];
            for (int row = 0; row < size; row++) {
                targets[row] = (int) ((hashes[row] * MULTIPLIER >>> 32) * partitions >>> 32);
            }
            return targets;
        }
    }

    /** @param fences the least encoded key of each partition but the first, in rising order */
    record ByRange(List<SortKey> order, List<byte[]> fences) implements ByKeys {
        private static final int LONGEST_FENCE = 1024;

        /** Cuts a sample of the keys into equal parts. Any sample gives the right order. */
        static ByRange of(List<SortKey> order, int partitions, Pipeline sample, QueryContext context) {
            List<byte[]> keys = new ArrayList<>();
            Pipeline.drain(sample.inSequence(), context, batch -> {
                BytesVector encoded =
                        KeyEncoder.encode(order, Arrays.copyOf(batch.columns(), order.size()), batch.size());
                for (int row = 0; row < batch.size(); row++) {
                    keys.add(Arrays.copyOf(encoded.bytes(row), Math.min(LONGEST_FENCE, encoded.lengths()[row])));
                }
            });
            keys.sort(Arrays::compareUnsigned);
            return new ByRange(
                    order,
                    IntStream.range(1, keys.isEmpty() ? 1 : partitions)
                            .mapToObj(part -> keys.get((int) ((long) part * keys.size() / partitions)))
                            .toList());
        }

        @Override
        public int partitions() {
            return fences.size() + 1;
        }

        @Override
        public List<Expr> keys() {
            return order.stream().map(SortKey::expression).toList();
        }

        @Override
        public int[] partitionsOf(Vector[] values, int size) {
            BytesVector keys = KeyEncoder.encode(order, values, size);
            int[] targets = new int[size];
            for (int row = 0; row < size; row++) {
                int from = keys.offsets()[row];
                int to = from + keys.lengths()[row];
                targets[row] = Bisection.firstFailing(0, fences.size(), index -> {
                    byte[] fence = fences.get(index);
                    return Arrays.compareUnsigned(fence, 0, fence.length, keys.data(), from, to) <= 0;
                });
            }
            return targets;
        }
    }
}
