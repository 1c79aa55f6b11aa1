package dev.vaterite.runtime.window;

/** A list of ranges of positions, each with the group that its rows belong to. */
final class Frames {
    final int[] groups;
    final int[] starts;
    final int[] ends;
    int count;

    Frames(int capacity) {
        groups = new int[capacity];
        starts = new int[capacity];
        ends = new int[capacity];
    }

    /** Whether no frame starts or ends before the one before it. */
    boolean onlyMoveForward() {
        int steps = 0;
        for (int i = 1; i < count; i++) {
            steps |= starts[i] - starts[i - 1] | ends[i] - ends[i - 1];
        }
        return steps >= 0;
    }

    void add(int group, int start, int end) {
        groups[count] = group;
        starts[count] = start;
        ends[count++] = end;
    }
}
