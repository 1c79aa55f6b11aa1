package dev.vaterite.jdbc;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.sql.result.Literals;
import dev.vaterite.variant.ErrorCode;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.jspecify.annotations.Nullable;

/** Runs a statement that was planned once, with parameters at their full precision. */
final class VateritePreparedStatement extends AvaticaPreparedStatement {
    private final PreparedSql prepared;
    private final Execution execution;
    private final Map<Integer, Expr.Literal> parameters = new HashMap<>();

    VateritePreparedStatement(VateriteConnection connection, String sql, PreparedSql prepared, int holdability)
            throws SQLException {
        super(
                connection,
                null,
                JdbcTypes.signature(sql, prepared.columns(), prepared.parameterTypes()),
                ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY,
                holdability);
        this.prepared = prepared;
        this.execution = new Execution(connection);
    }

    @Override
    public boolean execute() throws SQLException {
        checkOpen();
        List<Expr.Literal> values = new ArrayList<>();
        for (int index = 1; index <= slots.length; index++) {
            Expr.Literal value = parameters.get(index);
            if (value == null) {
                throw SqlErrors.of(ErrorCode.INVALID_ARGUMENT, "parameter " + index + " has no value");
            }
            values.add(value);
        }
        return execution.run(this, context -> prepared, values);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        execute();
        return execution.requireRows();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        execute();
        return execution.requireUpdateCount();
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        checkOpen();
        if (index < 1 || index > slots.length) {
            throw SqlErrors.of(
                    ErrorCode.INVALID_ARGUMENT,
                    "there is no parameter " + index + "; the statement has " + slots.length);
        }
        parameters.put(index, SqlErrors.guard(() -> Literals.of(LegacyTimes.toJavaTime(value, getCalendar()))));
    }

    // The engine casts each value to the type that its place in the statement needs.
    @Override
    public void setObject(int index, @Nullable Object value, int type) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value, int type, int scale) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNull(int index, int type) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setNull(int index, int type, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, LegacyTimes.toJavaTime(value, calendar));
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, LegacyTimes.toJavaTime(value, calendar));
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, LegacyTimes.toJavaTime(value, calendar));
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        parameters.clear();
    }

    @Override
    public @Nullable ResultSet getResultSet() throws SQLException {
        checkOpen();
        return execution.rows();
    }

    @Override
    public int getUpdateCount() throws SQLException {
        return (int) Math.min(Integer.MAX_VALUE, getLargeUpdateCount());
    }

    @Override
    public long getLargeUpdateCount() throws SQLException {
        checkOpen();
        return execution.updateCount();
    }

    @Override
    public boolean getMoreResults(int current) throws SQLException {
        checkOpen();
        execution.discard();
        return false;
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return execution.warnings();
    }

    @Override
    public void clearWarnings() throws SQLException {
        checkOpen();
        execution.clearWarnings();
    }

    @Override
    public synchronized void cancel() throws SQLException {
        checkOpen();
        execution.cancel();
    }

    @Override
    protected void close_() {
        execution.cancel();
        execution.discard();
        super.close_();
    }
}
