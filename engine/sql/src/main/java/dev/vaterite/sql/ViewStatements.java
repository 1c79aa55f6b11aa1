package dev.vaterite.sql;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.sql.catalog.Catalog;
import dev.vaterite.sql.catalog.Definition;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.catalog.TableAddress;
import dev.vaterite.sql.parser.Statement;
import dev.vaterite.sql.translate.Translation;
import dev.vaterite.sql.validate.ValidatedQuery;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.List;

/** Runs CREATE VIEW and DROP VIEW. */
record ViewStatements(Session session) {
    void create(Statement.CreateView create, QueryContext context) {
        if (!create.temporary()) {
            session.requireWritable("CREATE VIEW");
        }
        Definition.View view = new Definition.View(create.text(), create.temporary());
        try (Snapshot snapshot = session.snapshot(context)) {
            snapshot.assume(create.name(), view);
            Functions functions = session.functions();
            Translation.plan(
                    ValidatedQuery.ofView(create.name(), create.query(), snapshot, functions),
                    snapshot,
                    functions,
                    List.of());
            if (!view.temporary()) {
                snapshot.definitions().forEach(ViewStatements::requireLasting);
            }
        }
        session.catalog().createView(create.name(), view, create.replace());
    }

    private static void requireLasting(TableAddress address, Definition used) {
        if (address instanceof TableAddress.Name name && used instanceof Definition.View view && view.temporary()) {
            throw new VateriteException(
                    ErrorCode.INVALID_QUERY, "a saved view cannot use the temporary view " + name.name());
        }
    }

    void drop(Statement.DropView drop) {
        Catalog catalog = session.catalog();
        if (!catalog.isTemporaryView(drop.name())) {
            session.requireWritable("DROP VIEW");
        }
        if (!catalog.dropView(drop.name()) && !drop.ifExists()) {
            List<String> views = session.tables().stream()
                    .filter(TableEntry::view)
                    .map(TableEntry::name)
                    .toList();
            throw new VateriteException(
                    ErrorCode.UNKNOWN_TABLE, "there is no view " + drop.name() + NearNames.suggest(drop.name(), views));
        }
    }
}
