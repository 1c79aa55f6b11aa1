package dev.vaterite.runtime.window;

import dev.vaterite.runtime.vector.Batch;

/** Where each row of one output batch stands. All are positions in the sorted input, and ends are exclusive. */
final class Places {
    final int[] positions;
    final int[] partitionStarts;
    final int[] partitionEnds;
    final int[] peerStarts;
    final int[] peerEnds;
    final int[] denseRanks;
    int count;

    private Places(int capacity) {
        positions = new int[capacity];
        partitionStarts = new int[capacity];
        partitionEnds = new int[capacity];
        peerStarts = new int[capacity];
        peerEnds = new int[capacity];
        denseRanks = new int[capacity];
    }

    /** Goes through the rows from the start of one run of peers to that of another. It reuses one {@link Places}. */
    static final class Walk {
        private final WindowRows rows;
        private final int to;
        private final long rankLimit;
        private final boolean keepsTies;
        private final Places places;
        private int position;
        private int partitionStart;
        private int partitionEnd;
        private int peerStart;
        private int peerEnd;
        private int denseRank;

        /** Leaves out each partition's rows after the first {@code rankLimit}, and if asked, after their peers. */
        Walk(WindowRows rows, int from, int to, long rankLimit, boolean keepsTies) {
            this.rows = rows;
            this.position = from;
            this.to = to;
            this.rankLimit = rankLimit;
            this.keepsTies = keepsTies;
            this.places = new Places(Math.min(Batch.ROWS, to - from));
            this.partitionStart = rows.partitionStarts().previousSetBit(from);
            this.partitionEnd = rows.partitionStarts().nextSetBit(from + 1);
            this.denseRank = rows.peerStarts().get(partitionStart, from).cardinality();
        }

        /** The next batch's rows: none at the end. */
        Places next() {
            int count = 0;
            while (position < to && count < Batch.ROWS) {
                if (position >= partitionEnd) {
                    partitionStart = position;
                    partitionEnd = rows.partitionStarts().nextSetBit(position + 1);
                    denseRank = 0;
                }
                if (position >= peerEnd) {
                    peerStart = position;
                    peerEnd = rows.peerStarts().nextSetBit(position + 1);
                    denseRank++;
                }
                if ((keepsTies ? peerStart : position) - partitionStart >= rankLimit) {
                    position = partitionEnd;
                    continue;
                }
                places.positions[count] = position++;
                places.partitionStarts[count] = partitionStart;
                places.partitionEnds[count] = partitionEnd;
                places.peerStarts[count] = peerStart;
                places.peerEnds[count] = peerEnd;
                places.denseRanks[count++] = denseRank;
            }
            places.count = count;
            return places;
        }
    }
}
