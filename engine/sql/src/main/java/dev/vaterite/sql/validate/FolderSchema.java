package dev.vaterite.sql.validate;

import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Definition;
import dev.vaterite.sql.catalog.Schema;
import dev.vaterite.sql.catalog.Snapshot;
import dev.vaterite.sql.catalog.TableAddress;
import dev.vaterite.sql.parser.SqlText;
import dev.vaterite.sql.parser.Statement;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.schema.lookup.LikePattern;
import org.apache.calcite.schema.lookup.Lookup;
import org.apache.calcite.schema.lookup.Named;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.jspecify.annotations.Nullable;

/** A schema, as Calcite sees it. Only the tables that a statement names are opened. */
final class FolderSchema extends AbstractSchema implements Lookup<Table> {
    private static final int MAX_VIEW_DEPTH = 64;

    private final Schema schema;
    private final Snapshot snapshot;
    private final Functions functions;

    /** The views whose queries enclose the one being validated, outermost first. */
    private final List<String> enclosing;

    private final Map<String, FolderTable> opened = new HashMap<>();

    FolderSchema(Schema schema, Snapshot snapshot, Functions functions, List<String> enclosing) {
        this.schema = schema;
        this.snapshot = snapshot;
        this.functions = functions;
        this.enclosing = enclosing;
    }

    /** Finds qualified names in any schema, and bare ones in this. */
    CalciteCatalogReader reader(RelDataTypeFactory types) {
        CalciteSchema root = CalciteSchema.createRootSchema(false, false, "", new AbstractSchema());
        for (Schema each : Schema.values()) {
            root.add(each.sqlName(), new FolderSchema(each, snapshot, functions, enclosing));
        }
        return new CalciteCatalogReader(
                root,
                SqlNameMatchers.withCaseSensitive(false),
                List.of(List.of(schema.sqlName()), List.of()),
                types,
                null) {};
    }

    @Override
    public Lookup<Table> tables() {
        return this;
    }

    @Override
    public @Nullable Table get(String name) {
        return opened.computeIfAbsent(name, this::open);
    }

    @Override
    public @Nullable Named<Table> getIgnoreCase(String name) {
        Table table = get(name);
        return table == null ? null : new Named<>(name, table);
    }

    @Override
    public Set<String> getNames(LikePattern pattern) {
        return snapshot.names().stream().filter(pattern.matcher()::apply).collect(Collectors.toSet());
    }

    private @Nullable FolderTable open(String name) {
        TableAddress.Name address = new TableAddress.Name(name);
        FolderTable main = openInMain(address);
        return main == null || schema == Schema.MAIN
                ? main
                : new FolderTable(
                        new Origin.Flat(address, main.origin),
                        snapshot.flat(address).columns());
    }

    private @Nullable FolderTable openInMain(TableAddress.Name address) {
        Definition definition = snapshot.find(address).orElse(null);
        if (definition instanceof Definition.View view) {
            ValidatedQuery query = validate(address.name(), view.text());
            return new FolderTable(new Origin.View(query), query.columns());
        }
        if (definition instanceof Definition.Stored stored) {
            List<Field> columns = stored.source().columns();
            return new FolderTable(new Origin.Stored(address, columns), columns);
        }
        return null;
    }

    /** A view means the same to every session, so its bare names are in {@code main}. */
    private ValidatedQuery validate(String view, String text) {
        if (enclosing.stream().anyMatch(view::equalsIgnoreCase)) {
            throw new VateriteException(ErrorCode.INVALID_QUERY, "the view " + view + " depends on itself");
        }
        if (enclosing.size() == MAX_VIEW_DEPTH) {
            throw new VateriteException(ErrorCode.LIMIT_EXCEEDED, "views may nest " + MAX_VIEW_DEPTH + " deep");
        }
        try {
            SqlText.Parsed parsed = SqlText.parse(text, functions);
            if (!(parsed.statement() instanceof Statement.Query statement) || parsed.parameterCount() > 0) {
                throw new VateriteException(
                        ErrorCode.INVALID_QUERY,
                        "a view's file must hold just one query, without CREATE VIEW or parameters");
            }
            return new ValidatedQuery(
                    statement.query(),
                    Schema.MAIN,
                    snapshot,
                    functions,
                    Stream.concat(enclosing.stream(), Stream.of(view)).toList());
        } catch (VateriteException e) {
            throw e.at("in the view " + view);
        }
    }

    static final class FolderTable extends AbstractTable {
        final Origin origin;
        private final List<Field> columns;

        private FolderTable(Origin origin, List<Field> columns) {
            this.origin = origin;
            this.columns = columns;
        }

        @Override
        public RelDataType getRowType(RelDataTypeFactory types) {
            return TypeFactory.row(types, columns);
        }
    }
}
