package dev.vaterite.jdbc;

import dev.vaterite.runtime.plan.Expr;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.sql.PreparedSql;
import dev.vaterite.sql.result.ParameterValues;
import dev.vaterite.variant.ErrorCode;
import java.sql.Array;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Calendar;
import org.apache.calcite.avatica.AvaticaUtils;
import org.jspecify.annotations.Nullable;

/** Runs a statement that was checked once, with parameters at their full precision. */
public final class VateritePreparedStatement extends SetterOverloads {
    private final PreparedSql prepared;
    private final Parameters parameters;

    VateritePreparedStatement(VateriteConnection owner, PreparedSql prepared) {
        super(owner);
        this.prepared = prepared;
        this.parameters = new Parameters(prepared.parameterTypes());
    }

    @Override
    Request request(String sql) throws SQLException {
        throw SqlErrors.of(ErrorCode.INVALID_STATE, "a prepared statement takes no other SQL");
    }

    private Request request() throws SQLException {
        checkOpen();
        return new Request(context -> prepared, parameters.values());
    }

    @Override
    public boolean execute() throws SQLException {
        return run(request(), Wanted.EITHER);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        run(request(), Wanted.ROWS);
        return rows();
    }

    @Override
    public int executeUpdate() throws SQLException {
        return AvaticaUtils.toSaturatedInt(executeLargeUpdate());
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        run(request(), Wanted.COUNT);
        return getLargeUpdateCount();
    }

    @Override
    public void addBatch() throws SQLException {
        addBatch(request());
    }

    @Override
    void set(int index, @Nullable Object value, @Nullable Calendar calendar) throws SQLException {
        checkOpen();
        parameters.set(index, literal(value, parameters.type(index), calendar));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int code) throws SQLException {
        checkOpen();
        Expr.Literal given = literal(JdbcTypes.isDecimal(code) ? decimal(value) : value, parameters.type(index), null);
        DataType target = JdbcTypes.conversion(given.type(), code);
        parameters.set(
                index,
                target.equals(given.type())
                        ? given
                        : owner().work(context -> ParameterValues.cast(given, target, context)));
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        parameters.clear();
    }

    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        return prepared.isQuery() ? new ResultColumns(prepared.columns()) : null;
    }

    @Override
    public ParameterMetaData getParameterMetaData() throws SQLException {
        checkOpen();
        return parameters;
    }

    private static Expr.Literal literal(@Nullable Object value, DataType suggested, @Nullable Calendar calendar)
            throws SQLException {
        if (value instanceof VateriteArray array) {
            return array.literal();
        }
        Object plain = value instanceof Array foreign ? foreign.getArray() : value;
        return SqlErrors.guard(() -> Parameters.literal(plain, suggested, calendar));
    }
}
