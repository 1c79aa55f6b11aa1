package dev.vaterite.sql.catalog;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.file.DataFolder;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;

/** A session's tables and views. A temporary view hides whatever else has its name. Thread-safe. */
public final class Catalog {
    private final DataFolder folder;
    private final SavedViews saved;
    private final Map<String, String> temporary =
            Collections.synchronizedMap(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
    private final Map<String, Function<QueryContext, TableSource>> registered =
            new ConcurrentSkipListMap<>(String.CASE_INSENSITIVE_ORDER);

    public Catalog(DataFolder folder) {
        this.folder = folder;
        this.saved = new SavedViews(folder);
    }

    public DataFolder folder() {
        return folder;
    }

    /** Every name in alphabetical order, and whether it is a view's. */
    public Map<String, Boolean> names() {
        Map<String, Boolean> names =
                new TreeMap<>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
        folder.tableNames().forEach(name -> names.put(name, false));
        saved.names().forEach(name -> names.put(name, true));
        registered.keySet().forEach(name -> names.put(name, false));
        temporary.forEach((name, text) -> names.put(name, true));
        return names;
    }

    /** Empty only for a name; a path that leads nowhere is an error. */
    Optional<Definition> find(TableAddress address, QueryContext context) {
        if (address instanceof TableAddress.Location location) {
            return Optional.of(new Definition.Stored(folder.tableAt(location.path(), context)));
        }
        if (address instanceof TableAddress.Json json) {
            return Optional.of(new Definition.Stored(folder.readJson(json.path(), json.skipBadRows(), context)));
        }
        String name = ((TableAddress.Name) address).name();
        String text = temporary.get(name);
        if (text != null) {
            return Optional.of(new Definition.View(text, true));
        }
        Function<QueryContext, TableSource> table = registered.get(name);
        if (table != null) {
            return Optional.of(new Definition.Stored(table.apply(context)));
        }
        Optional<String> view = saved.find(name);
        if (view.isEmpty()) {
            return folder.table(name, context).map(Definition.Stored::new);
        }
        if (isTable(name)) {
            throw new VateriteException(
                    ErrorCode.INVALID_QUERY,
                    "the name " + name + " belongs both to a table and to " + view.get() + SavedViews.EXTENSION
                            + "; rename or drop one");
        }
        return Optional.of(new Definition.View(saved.read(view.get()), false));
    }

    /** A registered table hides the folder's table or view of the same name. */
    public void register(String name, Function<QueryContext, TableSource> table) {
        registered.put(name, table);
    }

    public boolean unregister(String name) {
        return registered.remove(name) != null;
    }

    public void createView(String name, Definition.View view, boolean replace) {
        if (!view.temporary() && isTable(name)) {
            throw new VateriteException(ErrorCode.ALREADY_EXISTS, "there is already a table " + name);
        }
        if (!replace
                && (view.temporary() ? isTemporaryView(name) : saved.find(name).isPresent())) {
            throw new VateriteException(
                    ErrorCode.ALREADY_EXISTS, "there is already a view " + name + "; use CREATE OR REPLACE");
        }
        if (view.temporary()) {
            temporary.put(name, view.text());
        } else {
            saved.write(saved.find(name).orElse(name), view.text(), replace);
        }
    }

    public boolean isTemporaryView(String name) {
        return temporary.containsKey(name);
    }

    /** Drops the view that the name stands for, and says whether there was one. */
    public boolean dropView(String name) {
        if (temporary.remove(name) != null) {
            return true;
        }
        Optional<String> view = saved.find(name);
        view.ifPresent(saved::delete);
        return view.isPresent();
    }

    private boolean isTable(String name) {
        return registered.containsKey(name) || folder.tableNames().stream().anyMatch(name::equalsIgnoreCase);
    }
}
