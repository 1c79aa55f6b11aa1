package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.plan.TableSource;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.Session;
import dev.vaterite.variant.VateriteException;
import java.sql.DatabaseMetaData;
import java.sql.PseudoColumnUsage;
import java.sql.Types;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The schemas, tables and columns that match a metadata call's patterns, in JDBC's columns and order. */
final class TableListings {
    private static final int DECIMAL_RADIX = 10;

    private final Session session;
    private final boolean inCatalog;
    private final NamePattern schemaPattern;
    private final NamePattern tablePattern;

    private record Table(String schema, String name, String type) {}

    TableListings(Session session, @Nullable String catalog, @Nullable String schemas, @Nullable String tables) {
        this.session = session;
        this.inCatalog = isNoCatalog(catalog);
        this.schemaPattern = new NamePattern(schemas);
        this.tablePattern = new NamePattern(tables);
    }

    /** Nothing is in a catalog. Some tools pass a pattern where JDBC asks for a name. */
    static boolean isNoCatalog(@Nullable String catalog) {
        return new NamePattern(catalog).matches("");
    }

    Listing schemas() {
        Listing listing = new Listing("TABLE_SCHEM TABLE_CATALOG");
        matchingSchemas().forEach(schema -> listing.add(schema));
        return listing;
    }

    Listing tables(@Nullable String @Nullable [] types) {
        Listing listing =
                new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME"
                        + " SELF_REFERENCING_COL_NAME REF_GENERATION");
        matchingTables().stream()
                .filter(table -> types == null || Arrays.stream(types).anyMatch(table.type()::equalsIgnoreCase))
                .sorted(Comparator.comparing(Table::type))
                .forEach(table -> listing.add(null, table.schema(), table.name(), table.type()));
        return listing;
    }

    /** A table that cannot be read has no columns, and gives a warning that says why. */
    Listing columns(@Nullable String pattern, QueryContext context) {
        Listing listing = new Listing(
                "TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int"
                        + " BUFFER_LENGTH:int DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS COLUMN_DEF"
                        + " SQL_DATA_TYPE:int SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE"
                        + " SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short IS_AUTOINCREMENT IS_GENERATEDCOLUMN");
        NamePattern columnPattern = new NamePattern(pattern);
        for (Table table : matchingTables()) {
            List<Field> columns = readableColumns(table, context);
            for (int index = 0; index < columns.size(); index++) {
                if (columnPattern.matches(columns.get(index).name())) {
                    addColumn(listing, table, columns.get(index), index + 1);
                }
            }
        }
        return listing;
    }

    Listing pseudoColumns(@Nullable String pattern) {
        Listing listing = new Listing("TABLE_CAT TABLE_SCHEM TABLE_NAME COLUMN_NAME DATA_TYPE:int COLUMN_SIZE:int"
                + " DECIMAL_DIGITS:int NUM_PREC_RADIX:int COLUMN_USAGE REMARKS CHAR_OCTET_LENGTH:int IS_NULLABLE");
        NamePattern columnPattern = new NamePattern(pattern);
        for (Table table : matchingTables()) {
            for (Field column : List.of(TableSource.FILE, TableSource.ROW)) {
                if (table.schema().equals(Session.MAIN)
                        && table.type().equals("TABLE")
                        && columnPattern.matches(column.name())) {
                    DataType type = column.type();
                    JdbcTypes.JdbcType jdbc = JdbcTypes.of(type);
                    listing.add(
                            null,
                            table.schema(),
                            table.name(),
                            column.name(),
                            jdbc.code(),
                            jdbc.precision(),
                            digits(type),
                            radix(type),
                            PseudoColumnUsage.NO_USAGE_RESTRICTIONS.name(),
                            null,
                            octets(type),
                            "NO");
                }
            }
        }
        return listing;
    }

    static @Nullable Integer radix(DataType type) {
        return type.kind().isNumber() ? DECIMAL_RADIX : null;
    }

    private static void addColumn(Listing listing, Table table, Field column, int position) {
        DataType type = column.type();
        JdbcTypes.JdbcType jdbc = JdbcTypes.of(type);
        listing.add(
                null,
                table.schema(),
                table.name(),
                column.name(),
                jdbc.code(),
                JdbcTypes.name(type),
                jdbc.precision(),
                null,
                digits(type),
                radix(type),
                DatabaseMetaData.columnNullable,
                null,
                null,
                null,
                null,
                octets(type),
                position,
                "YES",
                null,
                null,
                null,
                null,
                "NO",
                "NO");
    }

    private static @Nullable Integer digits(DataType type) {
        boolean exact = type.kind().isInteger() || type.is(Kind.DECIMAL);
        return exact || JdbcTypes.scale(type) > 0 ? JdbcTypes.scale(type) : null;
    }

    private static @Nullable Integer octets(DataType type) {
        JdbcTypes.JdbcType jdbc = JdbcTypes.of(type);
        return jdbc.code() == Types.VARCHAR || jdbc.code() == Types.VARBINARY ? jdbc.precision() : null;
    }

    private List<Field> readableColumns(Table table, QueryContext context) {
        try {
            return session.columns(table.schema(), table.name(), context);
        } catch (VateriteException e) {
            context.checkCancelled();
            context.warn(table.schema() + "." + table.name() + " cannot be read: " + e.getMessage());
            return List.of();
        }
    }

    private Stream<String> matchingSchemas() {
        return session.schemas().stream()
                .filter(schema -> inCatalog && schemaPattern.matches(schema))
                .sorted();
    }

    private List<Table> matchingTables() {
        return matchingSchemas()
                .flatMap(schema -> session.tables().stream()
                        .filter(table -> tablePattern.matches(table.name()))
                        .map(table -> new Table(schema, table.name(), table.view() ? "VIEW" : "TABLE")))
                .toList();
    }
}
