package dev.vaterite.sql.catalog;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.survey.FlatTable;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;

/** The catalog as one statement sees it: each table is looked up once. Closing it lets go of them. */
public final class Snapshot implements AutoCloseable {
    private final Catalog catalog;
    private final QueryContext context;
    private final BiFunction<TableAddress.Name, Snapshot, FlatTable> flattening;
    private final Map<TableAddress, Definition> found = new HashMap<>();

    /** {@code flattening} gives the flat form of a table or view that exists, for which a view must be translated. */
    public Snapshot(
            Catalog catalog, QueryContext context, BiFunction<TableAddress.Name, Snapshot, FlatTable> flattening) {
        this.flattening = flattening;
        this.catalog = catalog;
        this.context = context;
    }

    public QueryContext context() {
        return context;
    }

    public Optional<Definition> find(TableAddress address) {
        if (address instanceof TableAddress.Flat flat
                && !found.containsKey(flat)
                && find(flat.main()).isPresent()) {
            found.put(flat, new Definition.Flat(flattening.apply(flat.main(), this)));
        }
        if (address instanceof TableAddress.Flat) {
            return Optional.ofNullable(found.get(address));
        }
        return Optional.ofNullable(found.computeIfAbsent(
                address, unused -> catalog.find(address, context).orElse(null)));
    }

    /** The table at an address that is known to hold one. */
    public TableSource source(TableAddress address) {
        return ((Definition.Stored) find(address).orElseThrow()).source();
    }

    /** The flat form of a table or view that is known to exist. */
    public FlatTable flat(TableAddress.Name name) {
        return ((Definition.Flat) find(new TableAddress.Flat(name)).orElseThrow()).table();
    }

    /** Sees a name as a view that is about to be created. */
    public void assume(String name, Definition.View view) {
        found.put(new TableAddress.Name(name), view);
    }

    public Set<String> names() {
        return catalog.names().keySet();
    }

    /** All that has been found so far. */
    public Map<TableAddress, Definition> definitions() {
        return Map.copyOf(found);
    }

    /** The {@link Definition#signature() signature} of all that has been found so far. */
    public Map<TableAddress, Object> signatures() {
        return found.entrySet().stream()
                .collect(Collectors.toUnmodifiableMap(
                        Map.Entry::getKey, entry -> entry.getValue().signature()));
    }

    /** Whether every address still has the signature that it had. One that now fails has not. */
    public boolean matches(Map<TableAddress, Object> signatures) {
        try {
            return signatures.entrySet().stream()
                    .allMatch(entry -> find(entry.getKey())
                            .filter(now -> now.signature().equals(entry.getValue()))
                            .isPresent());
        } catch (VateriteException gone) {
            return false;
        }
    }

    @Override
    public void close() {
        found.clear();
    }
}
