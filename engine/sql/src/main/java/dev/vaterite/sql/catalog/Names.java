package dev.vaterite.sql.catalog;

import dev.vaterite.runtime.type.Field;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;
import java.util.function.Function;

/** How names are matched and spelled. */
public final class Names {
    private Names() {}

    /** Those of this name in any case; but if some are spelled exactly so, only they. */
    public static <T> List<T> matching(List<T> candidates, String name, Function<T, String> nameOf) {
        List<T> loose = candidates.stream()
                .filter(candidate -> nameOf.apply(candidate).equalsIgnoreCase(name))
                .toList();
        List<T> exact = loose.size() < 2
                ? loose
                : loose.stream()
                        .filter(candidate -> nameOf.apply(candidate).equals(name))
                        .toList();
        return exact.isEmpty() ? loose : exact;
    }

    /** The position, from 0, of a result's first column that {@linkplain #matching matches} a name. */
    public static int indexOf(List<Field> columns, String name) {
        List<String> names = columns.stream().map(Field::name).toList();
        List<String> matches = matching(names, name, Function.identity());
        if (matches.isEmpty()) {
            throw new VateriteException(
                    ErrorCode.UNKNOWN_COLUMN, "the result has no column " + name + NearNames.suggest(name, names));
        }
        return names.indexOf(matches.get(0));
    }

    /** A name in double quotes. */
    public static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
