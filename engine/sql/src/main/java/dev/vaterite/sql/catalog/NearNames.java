package dev.vaterite.sql.catalog;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that a misspelling was probably meant to be. */
public final class NearNames {
    /** Comparing two names takes the product of their lengths. */
    private static final int LONGEST = 200;

    private NearNames() {}

    /** The end of a message, such as {@code "; did you mean name?"}, or nothing if no name is close. */
    public static String suggest(String written, Collection<String> names) {
        String advice = "";
        int closest = Math.min(3, written.length() / 3) + 1;
        for (String name : names) {
            if (name.length() <= LONGEST && Math.abs(name.length() - written.length()) < closest) {
                int distance = distance(written.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
                if (distance < closest) {
                    closest = distance;
                    advice = "; did you mean " + name + "?";
                }
            }
        }
        return advice;
    }

    /** The fewest insertions, deletions, replacements and swaps of neighbours between two names. */
    private static int distance(String first, String second) {
        int[] twoAbove = new int[second.length() + 1];
        int[] above = IntStream.rangeClosed(0, second.length()).toArray();
        for (int i = 1; i <= first.length(); i++) {
            int[] row = new int[second.length() + 1];
            row[0] = i;
            for (int j = 1; j <= second.length(); j++) {
                int replaced = above[j - 1] + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && first.charAt(i - 1) == second.charAt(j - 2)
                        && first.charAt(i - 2) == second.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoAbove[j - 2] + 1);
                }
            }
            twoAbove = above;
            above = row;
        }
        return above[second.length()];
    }
}
