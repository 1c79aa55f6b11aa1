package dev.vaterite.runtime.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Masks of NULL rows, where a Java null is the mask that marks none. */
public final class Nulls {
    private Nulls() {}

    public static boolean @Nullable [] either(boolean @Nullable [] first, boolean @Nullable [] second, int size) {
        if (first == null || first == second) {
            return second;
        }
        if (second == null) {
            return first;
        }
        boolean[] either = new boolean[size];
        for (int i = 0; i < size; i++) {
            either[i] = first[i] | second[i];
        }
        return either;
    }

    /** The rows where any of the vectors is NULL. */
    public static boolean @Nullable [] any(Vector[] vectors, int size) {
        boolean[] any = null;
        for (Vector vector : vectors) {
            any = either(any, vector.nulls(), size);
        }
        return any;
    }

    public static boolean[] all(int size) {
        boolean[] all = new boolean[size];
        Arrays.fill(all, true);
        return all;
    }
}
