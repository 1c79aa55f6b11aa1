package dev.vaterite.clients;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.StringReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Date;
import java.sql.Driver;
import java.sql.JDBCType;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;

/** Calls every method of the JDBC interfaces, with good and bad arguments, on objects that are open or closed. */
class SweepTest extends WithVisits {
    private static final String QUERY = "SELECT tags, * FROM visits";
    private static final int MOST_CALLS = 24;

    private final Set<String> faults = new TreeSet<>();
    private Connection connection;

    @Test
    void onlySqlExceptionsWithStatesEscape() throws Exception {
        sweep(Driver.class, BuiltJar::driver);
        sweep(DataSource.class, this::dataSource);
        sweep(Connection.class, () -> connection);
        sweep(DatabaseMetaData.class, () -> connection.getMetaData());
        sweep(Statement.class, () -> connection.createStatement());
        sweep(PreparedStatement.class, this::prepared);
        sweep(ParameterMetaData.class, () -> prepared().getParameterMetaData());
        sweep(ResultSet.class, () -> connection.createStatement().executeQuery(QUERY));
        sweep(ResultSet.class, this::firstRow);
        sweep(ResultSetMetaData.class, () -> firstRow().getMetaData());
        sweep(Array.class, () -> firstRow().getArray(1));
        connection.close();
        assertThat(faults).isEmpty();
    }

    private PreparedStatement prepared() throws SQLException {
        PreparedStatement statement = connection.prepareStatement(QUERY + " WHERE id = ?");
        statement.setInt(1, 1);
        return statement;
    }

    private ResultSet firstRow() throws SQLException {
        ResultSet rows = connection.createStatement().executeQuery(QUERY);
        rows.next();
        return rows;
    }

    private <T> void sweep(Class<T> kind, Callable<T> source) throws Exception {
        List<Method> methods = List.of(kind.getMethods());
        for (Method method : methods) {
            if (connection == null || connection.isClosed()) {
                connection = BuiltJar.connect(folder);
            }
            call(source.call(), List.of(method));
        }
        connection.close();
        connection = BuiltJar.connect(folder);
        if (source.call() instanceof AutoCloseable closed && closed != connection) {
            closed.close();
            call(closed, methods);
        }
        T orphan = source.call();
        connection.close();
        call(orphan, methods);
    }

    private void call(Object target, List<Method> methods) throws Exception {
        for (Method method : methods) {
            Random random = new Random(method.toString().hashCode());
            for (int round = 0; round < (method.getParameterCount() == 0 ? 1 : MOST_CALLS); round++) {
                Object[] arguments = new Object[method.getParameterCount()];
                for (int i = 0; i < arguments.length; i++) {
                    List<?> values = values(method.getParameterTypes()[i]);
                    arguments[i] = values.get(i == 0 ? round % values.size() : random.nextInt(values.size()));
                }
                invoke(target, method, arguments);
            }
        }
    }

    private void invoke(Object target, Method method, Object[] arguments) throws Exception {
        try {
            if (method.invoke(target, arguments) instanceof Connection opened && opened != connection) {
                opened.close();
            }
        } catch (InvocationTargetException e) {
            boolean proper = e.getCause() instanceof SQLException error
                    && error.getMessage() != null
                    && error.getSQLState() != null
                    && !error.getSQLState().equals("XX000");
            if (!proper) {
                faults.add(method.getDeclaringClass().getSimpleName() + "." + method.getName()
                        + Arrays.toString(method.getParameterTypes()) + ": " + e.getCause());
            }
        }
    }

    private static List<?> values(Class<?> type) {
        List<Object> samples = List.of(
                1,
                0,
                -1,
                2,
                3,
                4,
                5,
                6,
                7,
                8,
                9,
                Types.VARCHAR,
                Types.DATE,
                Integer.MAX_VALUE,
                Integer.MIN_VALUE,
                1L,
                -1L,
                Long.MAX_VALUE,
                true,
                false,
                (byte) 1,
                (short) 1,
                Float.NaN,
                1.5,
                "id",
                "v",
                "%",
                "",
                "\\",
                "int",
                QUERY,
                new BigDecimal("1E+400"),
                new BigDecimal("1.5"),
                new byte[1],
                new int[1],
                new String[] {"TABLE", null},
                new Object[] {1, "x"},
                new Date(0),
                new Time(0),
                new Timestamp(Long.MAX_VALUE),
                LocalDate.MAX,
                Instant.MAX,
                Calendar.getInstance(),
                new Object(),
                Object.class,
                String.class,
                LocalDate.class,
                Thread.class,
                JDBCType.INTEGER,
                new Properties(),
                Map.of("a", String.class),
                InputStream.nullInputStream(),
                new StringReader("x"),
                (Executor) Runnable::run);
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        List<Object> values =
                new ArrayList<>(samples.stream().filter(boxed::isInstance).toList());
        if (!type.isPrimitive()) {
            values.add(null);
        }
        return values;
    }
}
