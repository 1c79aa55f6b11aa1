package dev.vaterite.sql;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.plan.Plan;
import dev.vaterite.runtime.survey.FlatTable;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Definition;
import dev.vaterite.sql.catalog.Schema;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.catalog.TableAddress;
import dev.vaterite.sql.translate.Translation;
import dev.vaterite.sql.validate.ValidatedQuery;
import java.util.List;

/** Derives the tables of the schema {@code flat} from those of {@code main}. */
final class Flattening {
    private Flattening() {}

    /** The flat form of a table or view that exists. */
    static FlatTable of(TableAddress.Name address, Snapshot snapshot, Functions functions) {
        if (snapshot.find(address).orElseThrow() instanceof Definition.Stored stored) {
            List<Field> columns = stored.source().columns();
            return FlatTable.of(Plan.Scan.of(stored.source(), columns), columns, snapshot.context());
        }
        ValidatedQuery view = ValidatedQuery.ofTable(address.name(), Schema.MAIN, snapshot, functions);
        return FlatTable.of(Translation.plan(view, snapshot, functions, List.of()), view.columns(), snapshot.context());
    }
}
