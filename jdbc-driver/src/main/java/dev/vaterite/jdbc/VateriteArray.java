package dev.vaterite.jdbc;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.variant.ErrorCode;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An array's elements, in memory. */
public final class VateriteArray implements Array {
    private final VateriteConnection connection;
    private final DataType elementType;
    private @Nullable List<?> elements;

    /** The elements are the type's {@link JavaValues}. */
    VateriteArray(VateriteConnection connection, DataType elementType, List<?> elements) {
        this.connection = connection;
        this.elementType = elementType;
        this.elements = elements;
    }

    Expr.Literal literal() throws SQLException {
        return new Expr.Literal(elements(), DataType.array(elementType));
    }

    @Override
    public String getBaseTypeName() {
        return JdbcTypes.name(elementType);
    }

    @Override
    public int getBaseType() {
        return JdbcTypes.of(elementType).code();
    }

    @Override
    public Object getArray() throws SQLException {
        return getArray(1, Integer.MAX_VALUE);
    }

    @Override
    public Object getArray(Map<String, Class<?>> typeMap) throws SQLException {
        return getArray();
    }

    @Override
    public Object getArray(long first, int count, Map<String, Class<?>> typeMap) throws SQLException {
        return getArray(first, count);
    }

    @Override
    public Object getArray(long first, int count) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>();
        try (ResultSet rows = getResultSet(first, count)) {
            while (rows.next()) {
                values.add(rows.getObject(2));
            }
        }
        return values.toArray((Object[])
                java.lang.reflect.Array.newInstance(JdbcTypes.of(elementType).javaClass(), 0));
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        return getResultSet(1, Integer.MAX_VALUE);
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long first, int count, Map<String, Class<?>> typeMap) throws SQLException {
        return getResultSet(first, count);
    }

    @Override
    public ResultSet getResultSet(long first, int count) throws SQLException {
        List<?> all = elements();
        Checks.require(first >= 1 && first <= all.size() + 1L, "the array has no element " + first);
        Checks.notNegative(count, "the count");
        Listing rows = new Listing(List.of(new Field("INDEX", DataType.INTEGER), new Field("VALUE", elementType)));
        for (int index = (int) first; index <= all.size() && index - first < count; index++) {
            rows.add(index, all.get(index - 1));
        }
        return connection.listing(context -> rows.outcome());
    }

    @Override
    public void free() {
        elements = null;
    }

    private List<?> elements() throws SQLException {
        if (elements == null) {
            throw SqlErrors.of(ErrorCode.INVALID_STATE, "the array has been freed");
        }
        return elements;
    }
}
