package dev.vaterite.jdbc;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.result.ParameterValues;
import dev.vaterite.variant.ErrorCode;
import java.sql.ParameterMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A prepared statement's parameters: the types that their places suggest, and the values set so far. */
public final class Parameters implements ParameterMetaData {
    private final List<DataType> types;
    private final Map<Integer, Expr.Literal> values = new HashMap<>();

    Parameters(List<DataType> types) {
        this.types = types;
    }

    /** A {@link Timestamp} is an instant where one is wanted, and otherwise the time that it shows in the calendar. */
    static Expr.Literal literal(@Nullable Object value, DataType wanted, @Nullable Calendar calendar) {
        if (value instanceof Timestamp time && wanted.is(Kind.TIMESTAMP_TZ)) {
            return ParameterValues.of(time.toInstant());
        }
        return ParameterValues.of(LegacyTimes.toJavaTime(value, calendar));
    }

    DataType type(int index) throws SQLException {
        return types.get(Checks.position(index, types.size(), "parameter"));
    }

    void set(int index, Expr.Literal value) {
        values.put(index, value);
    }

    void clear() {
        values.clear();
    }

    List<Expr.Literal> values() throws SQLException {
        List<Expr.Literal> all = new ArrayList<>();
        for (int index = 1; index <= types.size(); index++) {
            Expr.Literal value = values.get(index);
            if (value == null) {
                throw SqlErrors.of(ErrorCode.INVALID_ARGUMENT, "parameter " + index + " has no value");
            }
            all.add(value);
        }
        return all;
    }

    @Override
    public int getParameterCount() {
        return types.size();
    }

    @Override
    public int isNullable(int index) throws SQLException {
        type(index);
        return parameterNullable;
    }

    @Override
    public boolean isSigned(int index) throws SQLException {
        return type(index).kind().isNumber();
    }

    @Override
    public int getPrecision(int index) throws SQLException {
        return JdbcTypes.of(type(index)).precision();
    }

    @Override
    public int getScale(int index) throws SQLException {
        return JdbcTypes.scale(type(index));
    }

    @Override
    public int getParameterType(int index) throws SQLException {
        return JdbcTypes.of(type(index)).code();
    }

    @Override
    public String getParameterTypeName(int index) throws SQLException {
        return JdbcTypes.name(type(index));
    }

    @Override
    public String getParameterClassName(int index) throws SQLException {
        return JdbcTypes.of(type(index)).javaClass().getName();
    }

    @Override
    public int getParameterMode(int index) throws SQLException {
        type(index);
        return parameterModeIn;
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        return Checks.unwrap(type, this);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return Checks.wraps(type, this);
    }
}
