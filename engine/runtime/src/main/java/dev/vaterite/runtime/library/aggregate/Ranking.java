package dev.vaterite.runtime.library.aggregate;

import dev.vaterite.runtime.context.CancelCheck;
import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.SplittableRandom;
import java.util.function.IntBinaryOperator;

/** Finds the value of a given rank within a range of a vector that has no NULLs, in expected linear time. */
final class Ranking {
    private final int[] order;
    private final IntBinaryOperator comparison;
    private final CancelCheck cancel;
    private final SplittableRandom pivots = new SplittableRandom();

    Ranking(Vector values, QueryContext context) {
        cancel = new CancelCheck(context);
        order = Selection.run(0, values.size());
        comparison = OrderKeys.comparison(values);
    }

    /** The row that has {@code rank} rows before it in sorted order. Ranges must be equal or apart. */
    int find(int offset, int length, int rank) {
        int wanted = offset + rank;
        int low = offset;
        int high = offset + length - 1;
        while (low < high) {
            int pivot = order[pivots.nextInt(low, high + 1)];
            int left = low;
            int right = high;
            while (left <= right) {
                cancel.step();
                while (comparison.applyAsInt(order[left], pivot) < 0) {
                    left++;
                }
                while (comparison.applyAsInt(order[right], pivot) > 0) {
                    right--;
                }
                if (left <= right) {
                    int swapped = order[left];
                    order[left++] = order[right];
                    order[right--] = swapped;
                }
            }
            low = wanted > right ? left : low;
            high = wanted < left ? right : high;
        }
        return order[wanted];
    }
}
