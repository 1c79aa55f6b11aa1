package dev.vaterite.runtime.window;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Arrays;

/** The functions of a row's place in its partition. */
final class Ranking {
    private Ranking() {}

    static Vector rowNumber(Places places) {
        return ordinals(places.positions, places);
    }

    static Vector rank(Places places) {
        return ordinals(places.peerStarts, places);
    }

    static Vector denseRank(Places places) {
        long[] ranks = new long[places.count];
        Arrays.setAll(ranks, i -> places.denseRanks[i]);
        return new LongVector(DataType.BIGINT, ranks.length, ranks, null);
    }

    static Vector percentRank(Places places) {
        double[] shares = new double[places.count];
        Arrays.setAll(
                shares,
                i -> (places.peerStarts[i] - places.partitionStarts[i]) / Math.max(1.0, partitionSize(places, i) - 1));
        return new DoubleVector(DataType.DOUBLE, shares.length, shares, null);
    }

    static Vector cumulativeDistribution(Places places) {
        double[] shares = new double[places.count];
        Arrays.setAll(
                shares, i -> (places.peerEnds[i] - places.partitionStarts[i]) / (double) partitionSize(places, i));
        return new DoubleVector(DataType.DOUBLE, shares.length, shares, null);
    }

    /** Tiles differ by at most one row, and the larger come first. */
    static Vector tile(Places places, LongVector tileCounts) {
        long[] tiles = new long[places.count];
        for (int i = 0; i < tiles.length; i++) {
            if (!tileCounts.isNull(i)) {
                long count = positive(tileCounts.values()[i], "ntile");
                int row = places.positions[i] - places.partitionStarts[i];
                long smaller = partitionSize(places, i) / count;
                long larger = partitionSize(places, i) % count;
                tiles[i] = 1 + (row < larger * (smaller + 1) ? row / (smaller + 1) : (row - larger) / smaller);
            }
        }
        return new LongVector(DataType.BIGINT, tiles.length, tiles, tileCounts.nulls());
    }

    static long positive(long argument, String function) {
        if (argument <= 0) {
            throw new VateriteException(
                    ErrorCode.INVALID_ARGUMENT, function + " needs a number above 0, not " + argument);
        }
        return argument;
    }

    private static Vector ordinals(int[] positions, Places places) {
        long[] ordinals = new long[places.count];
        for (int i = 0; i < ordinals.length; i++) {
            ordinals[i] = positions[i] - places.partitionStarts[i] + 1L;
        }
        return new LongVector(DataType.BIGINT, ordinals.length, ordinals, null);
    }

    private static int partitionSize(Places places, int i) {
        return places.partitionEnds[i] - places.partitionStarts[i];
    }
}
