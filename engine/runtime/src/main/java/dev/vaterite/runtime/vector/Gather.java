package dev.vaterite.runtime.vector;

/** Picks elements of primitive arrays by position. */
public final class Gather {
    private Gather() {}

    public static boolean[] booleans(boolean[] values, int[] positions, int count) {
        boolean[] picked = new boolean[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[positions[i]];
        }
        return picked;
    }

    public static int[] ints(int[] values, int[] positions, int count) {
        int[] picked = new int[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[positions[i]];
        }
        return picked;
    }

    public static long[] longs(long[] values, int[] positions, int count) {
        long[] picked = new long[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[positions[i]];
        }
        return picked;
    }

    public static double[] doubles(double[] values, int[] positions, int count) {
        double[] picked = new double[count];
        for (int i = 0; i < count; i++) {
            picked[i] = values[positions[i]];
        }
        return picked;
    }
}
