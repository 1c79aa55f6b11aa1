package dev.vaterite.jdbc;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.sql.catalog.Names;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The columns of a result. Each may hold NULL, and none is traced back to a table. */
public final class ResultColumns implements ResultSetMetaData {
    private final List<Field> columns;
    private final Map<String, Integer> found = new HashMap<>();

    ResultColumns(List<Field> columns) {
        this.columns = columns;
    }

    /** The number of the first column with this very label, or else with this label in any case. */
    int find(String label) throws SQLException {
        Integer known = found.get(label);
        if (known != null) {
            return known;
        }
        Checks.present(label, "the label");
        int position = SqlErrors.guard(() -> Names.indexOf(columns, label));
        found.put(label, position + 1);
        return position + 1;
    }

    @Override
    public int getColumnCount() {
        return columns.size();
    }

    @Override
    public String getColumnLabel(int column) throws SQLException {
        return field(column).name();
    }

    @Override
    public String getColumnName(int column) throws SQLException {
        return getColumnLabel(column);
    }

    @Override
    public int getColumnType(int column) throws SQLException {
        return JdbcTypes.of(type(column)).code();
    }

    @Override
    public String getColumnTypeName(int column) throws SQLException {
        return JdbcTypes.name(type(column));
    }

    @Override
    public String getColumnClassName(int column) throws SQLException {
        return JdbcTypes.of(type(column)).javaClass().getName();
    }

    @Override
    public int getColumnDisplaySize(int column) throws SQLException {
        return JdbcTypes.of(type(column)).displaySize();
    }

    @Override
    public int getPrecision(int column) throws SQLException {
        return JdbcTypes.of(type(column)).precision();
    }

    @Override
    public int getScale(int column) throws SQLException {
        return JdbcTypes.scale(type(column));
    }

    @Override
    public boolean isSigned(int column) throws SQLException {
        return type(column).kind().isNumber();
    }

    @Override
    public boolean isCaseSensitive(int column) throws SQLException {
        return JdbcTypes.isCaseSensitive(type(column));
    }

    @Override
    public int isNullable(int column) throws SQLException {
        return forAny(column, columnNullable);
    }

    @Override
    public boolean isSearchable(int column) throws SQLException {
        return forAny(column, true);
    }

    @Override
    public boolean isAutoIncrement(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isCurrency(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isReadOnly(int column) throws SQLException {
        return forAny(column, true);
    }

    @Override
    public boolean isWritable(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public boolean isDefinitelyWritable(int column) throws SQLException {
        return forAny(column, false);
    }

    @Override
    public String getCatalogName(int column) throws SQLException {
        return forAny(column, "");
    }

    @Override
    public String getSchemaName(int column) throws SQLException {
        return forAny(column, "");
    }

    @Override
    public String getTableName(int column) throws SQLException {
        return forAny(column, "");
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Checks.unwrap(type, this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return Checks.wraps(type, this);
    }

    private Field field(int column) throws SQLException {
        return columns.get(Checks.position(column, columns.size(), "column"));
    }

    private DataType type(int column) throws SQLException {
        return field(column).type();
    }

    private <T> T forAny(int column, T answer) throws SQLException {
        field(column);
        return answer;
    }
}
