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

    void add(int group, int start, int end) {
        groups[count] = group;
        starts[count] = start;
        ends[count++] = end;
    }
}
