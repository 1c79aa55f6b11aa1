package dev.vaterite.sql.validate;

import dev.vaterite.sql.catalog.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Finds things by name as {@link Names#matching} does, without going through thousands of columns for each. */
final class NameIndex<T> {
    private final Function<T, String> nameOf;
    private final Map<String, List<T>> inAnyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    NameIndex(List<T> things, Function<T, String> nameOf) {
        this.nameOf = nameOf;
        things.forEach(this::add);
    }

    void add(T thing) {
        inAnyCase
                .computeIfAbsent(nameOf.apply(thing), unused -> new ArrayList<>())
                .add(thing);
    }

    List<T> matching(String name) {
        return Names.matching(inAnyCase.getOrDefault(name, List.of()), name, nameOf);
    }
}
