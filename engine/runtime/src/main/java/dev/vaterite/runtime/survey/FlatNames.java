package dev.vaterite.runtime.survey;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.zip.CRC32;

/**
 * Gives a flat table's columns names that differ by more than case. A suffix is computed from its column's path alone,
 * so that new paths do not renumber the columns that a saved report relies on.
 */
final class FlatNames {
    /**
     * A column that would be named by joining its steps with dots.
     *
     * @param own whether the table itself has the column, which then keeps its name
     */
    record Wish(List<String> steps, boolean own) {
        String name() {
            return String.join(".", steps);
        }

        /** Whether this is the path that a reader of the name would expect, of all that have it. */
        boolean isPlain() {
            return steps.stream().allMatch(step -> !step.contains(".") && step.equals(step.toLowerCase(Locale.ROOT)));
        }

        String suffix() {
            CRC32 checksum = new CRC32();
            steps.forEach(step -> checksum.update((step + '\0').getBytes(StandardCharsets.UTF_8)));
            return "_" + HexFormat.of().toHexDigits((short) checksum.getValue());
        }
    }

    private FlatNames() {}

    static List<String> choose(List<Wish> wishes) {
        Map<String, Integer> claims = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        wishes.forEach(wish -> claims.merge(wish.name(), 1, Integer::sum));
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        // SQL cannot spell the empty name.
        taken.add("");
        wishes.stream().filter(Wish::own).forEach(wish -> taken.add(wish.name()));
        boolean[] granted = new boolean[wishes.size()];
        for (int i = 0; i < granted.length; i++) {
            Wish wish = wishes.get(i);
            granted[i] = wish.own()
                    || ((wish.isPlain() || claims.getOrDefault(wish.name(), 0) == 1) && taken.add(wish.name()));
        }
        List<String> names = new ArrayList<>();
        for (int i = 0; i < granted.length; i++) {
            String name = wishes.get(i).name();
            if (!granted[i]) {
                String suffixed = name + wishes.get(i).suffix();
                name = suffixed;
                for (int number = 2; !taken.add(name); number++) {
                    name = suffixed + "_" + number;
                }
            }
            names.add(name);
        }
        return names;
    }
}
