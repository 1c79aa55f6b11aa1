package dev.vaterite.jdbc;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSetMetaData;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** How each SQL type looks to a JDBC client. What JDBC has no common type for is text, since tools fail on OTHER. */
final class JdbcTypes {
    /** Strings have no declared length, and some clients need a positive one. */
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    private JdbcTypes() {}

    /**
     * @param code a constant of {@link Types}
     * @param javaClass what {@code getObject} gives
     */
    record JdbcType(int code, Class<?> javaClass, int precision, int displaySize) {}

    static JdbcType of(DataType type) {
        int digits = type.precision();
        return switch (type.kind()) {
            case BOOLEAN -> new JdbcType(Types.BOOLEAN, Boolean.class, 1, 5);
            case TINYINT -> new JdbcType(Types.TINYINT, Integer.class, digits, digits + 1);
            case SMALLINT -> new JdbcType(Types.SMALLINT, Integer.class, digits, digits + 1);
            case INTEGER -> new JdbcType(Types.INTEGER, Integer.class, digits, digits + 1);
            case BIGINT -> new JdbcType(Types.BIGINT, Long.class, digits, digits + 1);
            case DECIMAL -> new JdbcType(Types.DECIMAL, BigDecimal.class, digits, digits + 2);
            case REAL -> new JdbcType(Types.REAL, Float.class, 9, 15);
            case DOUBLE -> new JdbcType(Types.DOUBLE, Double.class, 17, 24);
            case VARBINARY -> new JdbcType(Types.VARBINARY, byte[].class, UNBOUNDED, UNBOUNDED);
            case DATE -> new JdbcType(Types.DATE, Date.class, 10, 10);
            case TIME -> new JdbcType(Types.TIME, Time.class, 9 + digits, 9 + digits);
            case TIMESTAMP -> new JdbcType(Types.TIMESTAMP, Timestamp.class, 20 + digits, 20 + digits);
            case TIMESTAMP_TZ ->
                new JdbcType(Types.TIMESTAMP_WITH_TIMEZONE, OffsetDateTime.class, 26 + digits, 26 + digits);
            case NULL, VARCHAR, UUID, INTERVAL_MONTHS, INTERVAL_MICROS, VARIANT, ARRAY, MAP, ROW ->
                new JdbcType(Types.VARCHAR, String.class, UNBOUNDED, UNBOUNDED);
        };
    }

    static String name(DataType type) {
        return type.toString().replaceFirst("^(DECIMAL|TIMESTAMP)\\([0-9, ]+\\)", "$1");
    }

    static int scale(DataType type) {
        return type.kind().isTimestamp() || type.is(Kind.TIME) ? type.precision() : type.scale();
    }

    static Meta.Signature signature(String sql, List<Field> columns, List<DataType> parameters) {
        return new Meta.Signature(
                IntStream.range(0, columns.size())
                        .mapToObj(index -> column(index, columns.get(index)))
                        .toList(),
                sql,
                parameters.stream().map(JdbcTypes::parameter).toList(),
                Map.of(),
                Meta.CursorFactory.LIST,
                Meta.StatementType.SELECT);
    }

    private static ColumnMetaData column(int index, Field column) {
        DataType type = column.type();
        JdbcType jdbc = of(type);
        return new ColumnMetaData(
                index,
                false,
                jdbc.code() == Types.VARCHAR,
                true,
                false,
                ResultSetMetaData.columnNullable,
                type.kind().isNumber(),
                jdbc.displaySize(),
                column.name(),
                column.name(),
                "",
                jdbc.precision(),
                scale(type),
                "",
                "",
                ColumnMetaData.scalar(jdbc.code(), name(type), ColumnMetaData.Rep.OBJECT),
                true,
                false,
                false,
                jdbc.javaClass().getName());
    }

    private static AvaticaParameter parameter(DataType type) {
        JdbcType jdbc = of(type);
        return new AvaticaParameter(
                type.kind().isNumber(),
                jdbc.precision(),
                scale(type),
                jdbc.code(),
                name(type),
                jdbc.javaClass().getName(),
                "?");
    }
}
