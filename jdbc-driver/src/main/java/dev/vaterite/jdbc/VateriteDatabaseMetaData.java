package dev.vaterite.jdbc;

import dev.vaterite.runtime.context.QueryContext;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a connection's folder holds. Lists of what Vaterite lacks, such as keys and procedures, are empty. */
public final class VateriteDatabaseMetaData extends Capabilities {
    private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME";
    private static final String PRIVILEGE = " GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE";
    private static final String ROW_IDENTIFIER =
            "SCOPE:short COLUMN_NAME DATA_TYPE:int TYPE_NAME COLUMN_SIZE:int BUFFER_LENGTH:int DECIMAL_DIGITS:short"
                    + " PSEUDO_COLUMN:short";
    private static final String FOREIGN_KEY =
            "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM FKTABLE_NAME FKCOLUMN_NAME"
                    + " KEY_SEQ:short UPDATE_RULE:short DELETE_RULE:short FK_NAME PK_NAME DEFERRABILITY:short";
    private static final String ARGUMENT =
            " COLUMN_NAME COLUMN_TYPE:short DATA_TYPE:int TYPE_NAME PRECISION:int LENGTH:int SCALE:short RADIX:short"
                    + " NULLABLE:short REMARKS";
    private static final String ARGUMENT_END = " CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SPECIFIC_NAME";

    private final VateriteConnection connection;

    VateriteDatabaseMetaData(VateriteConnection connection) {
        super(connection);
        this.connection = connection;
    }

    @Override
    public boolean isReadOnly() throws SQLException {
        return connection.isReadOnly();
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalog, @Nullable String schemas) throws SQLException {
        return list(context -> matching(catalog, schemas, null).schemas());
    }

    @Override
    public ResultSet getTables(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, String @Nullable [] types)
            throws SQLException {
        return list(context -> matching(catalog, schemas, tables).tables(types));
    }

    @Override
    public ResultSet getColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, @Nullable String columns)
            throws SQLException {
        return list(context -> matching(catalog, schemas, tables).columns(columns, context));
    }

    @Override
    public ResultSet getPseudoColumns(
            @Nullable String catalog, @Nullable String schemas, @Nullable String tables, @Nullable String columns)
            throws SQLException {
        return list(context -> matching(catalog, schemas, tables).pseudoColumns(columns));
    }

    @Override
    public ResultSet getTableTypes() throws SQLException {
        Listing types = new Listing("TABLE_TYPE");
        types.add("TABLE");
        types.add("VIEW");
        return list(context -> types);
    }

    @Override
    public ResultSet getTypeInfo() throws SQLException {
        return list(context -> LanguageListings.types());
    }

    @Override
    public ResultSet getFunctions(@Nullable String catalog, @Nullable String schemas, @Nullable String names)
            throws SQLException {
        return list(context -> LanguageListings.functions(connection.session().functions(), catalog, schemas, names));
    }

    @Override
    public ResultSet getFunctionColumns(String catalog, String schemas, String functions, String columns)
            throws SQLException {
        return empty("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME" + ARGUMENT + ARGUMENT_END);
    }

    @Override
    public ResultSet getCatalogs() throws SQLException {
        return empty("TABLE_CAT");
    }

    @Override
    public ResultSet getProcedures(String catalog, String schemas, String procedures) throws SQLException {
        return empty("PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME RESERVED1 RESERVED2 RESERVED3 REMARKS"
                + " PROCEDURE_TYPE:short SPECIFIC_NAME");
    }

    @Override
    public ResultSet getProcedureColumns(String catalog, String schemas, String procedures, String columns)
            throws SQLException {
        return empty("PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME" + ARGUMENT
                + " COLUMN_DEF SQL_DATA_TYPE:int SQL_DATETIME_SUB:int" + ARGUMENT_END);
    }

    @Override
    public ResultSet getTablePrivileges(String catalog, String schemas, String tables) throws SQLException {
        return empty(TABLE + PRIVILEGE);
    }

    @Override
    public ResultSet getColumnPrivileges(String catalog, String schema, String table, String columns)
            throws SQLException {
        return empty(TABLE + " COLUMN_NAME" + PRIVILEGE);
    }

    @Override
    public ResultSet getBestRowIdentifier(String catalog, String schema, String table, int scope, boolean nullable)
            throws SQLException {
        return empty(ROW_IDENTIFIER);
    }

    @Override
    public ResultSet getVersionColumns(String catalog, String schema, String table) throws SQLException {
        return empty(ROW_IDENTIFIER);
    }

    @Override
    public ResultSet getPrimaryKeys(String catalog, String schema, String table) throws SQLException {
        return empty(TABLE + " COLUMN_NAME KEY_SEQ:short PK_NAME");
    }

    @Override
    public ResultSet getImportedKeys(String catalog, String schema, String table) throws SQLException {
        return empty(FOREIGN_KEY);
    }

    @Override
    public ResultSet getExportedKeys(String catalog, String schema, String table) throws SQLException {
        return empty(FOREIGN_KEY);
    }

    @Override
    public ResultSet getCrossReference(
            String catalog, String schema, String table, String otherCatalog, String otherSchema, String otherTable)
            throws SQLException {
        return empty(FOREIGN_KEY);
    }

    @Override
    public ResultSet getIndexInfo(String catalog, String schema, String table, boolean unique, boolean approximate)
            throws SQLException {
        return empty(TABLE + " NON_UNIQUE:boolean INDEX_QUALIFIER INDEX_NAME TYPE:short ORDINAL_POSITION:short"
                + " COLUMN_NAME ASC_OR_DESC CARDINALITY:long PAGES:long FILTER_CONDITION");
    }

    @Override
    public ResultSet getUDTs(String catalog, String schemas, String names, int[] types) throws SQLException {
        return empty("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME DATA_TYPE:int REMARKS BASE_TYPE:short");
    }

    @Override
    public ResultSet getSuperTypes(String catalog, String schemas, String names) throws SQLException {
        return empty("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
    }

    @Override
    public ResultSet getSuperTables(String catalog, String schemas, String tables) throws SQLException {
        return empty(TABLE + " SUPERTABLE_NAME");
    }

    @Override
    public ResultSet getAttributes(String catalog, String schemas, String types, String attributes)
            throws SQLException {
        return empty("TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME DATA_TYPE:int ATTR_TYPE_NAME ATTR_SIZE:int"
                + " DECIMAL_DIGITS:int NUM_PREC_RADIX:int NULLABLE:int REMARKS ATTR_DEF SQL_DATA_TYPE:int"
                + " SQL_DATETIME_SUB:int CHAR_OCTET_LENGTH:int ORDINAL_POSITION:int IS_NULLABLE SCOPE_CATALOG"
                + " SCOPE_SCHEMA SCOPE_TABLE SOURCE_DATA_TYPE:short");
    }

    @Override
    public ResultSet getClientInfoProperties() throws SQLException {
        return empty("NAME MAX_LEN:int DEFAULT_VALUE DESCRIPTION");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Checks.unwrap(type, this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return Checks.wraps(type, this);
    }

    private TableListings matching(@Nullable String catalog, @Nullable String schemas, @Nullable String tables) {
        return new TableListings(connection.session(), catalog, schemas, tables);
    }

    private ResultSet list(Function<QueryContext, Listing> listing) throws SQLException {
        return connection.listing(context -> listing.apply(context).outcome());
    }

    private ResultSet empty(String heading) throws SQLException {
        return list(context -> new Listing(heading));
    }
}
