package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteHash;

/** About how many distinct values each group has. */
final class DistinctEstimate extends Summaries<DistinctSketch> {

    DistinctEstimate() {
        super(DistinctSketch::new);
    }

    @Override
    public void add(int[] groups, Vector[] arguments, int size) {
        BytesVector rowKeys = OrderKeys.of(arguments[0]);
        for (int row = 0; row < size; row++) {
            if (!rowKeys.isNull(row)) {
                DistinctSketch sketch = borrow(groups[row]);
                sketch.add(ByteHash.of(rowKeys.data(), rowKeys.offsets()[row], rowKeys.lengths()[row], 0));
                giveBack(sketch);
            }
        }
    }

    @Override
    public Vector results(int[] groups, int count) {
        long[] estimates = new long[count];
        for (int i = 0; i < count; i++) {
            DistinctSketch sketch = summary(groups[i]);
            estimates[i] = sketch == null ? 0 : sketch.estimate();
        }
        return States.bigints(estimates, count);
    }
}
