package dev.vaterite.sql.parser;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.sql.catalog.NearNames;
import dev.vaterite.variant.ErrorCode;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The names of the types that are not nested, from the standard, PostgreSQL, Spark and ODBC. */
final class TypeNames {
    private static final int DEFAULT_SCALE = 9;
    private static final int MICROSECOND_DIGITS = 6;
    private static final Map<String, DataType> TYPES = new LinkedHashMap<>();

    static {
        name(DataType.BOOLEAN, "boolean bool bit");
        name(DataType.TINYINT, "tinyint byte");
        name(DataType.SMALLINT, "smallint short int2");
        name(DataType.INTEGER, "integer int int4");
        name(DataType.BIGINT, "bigint long int8");
        name(DataType.decimal(DataType.MAX_DIGITS, DEFAULT_SCALE), "decimal numeric dec");
        name(DataType.REAL, "real float4");
        name(DataType.DOUBLE, "double float float8");
        name(DataType.VARCHAR, "varchar string text char character nvarchar longvarchar");
        name(DataType.VARBINARY, "varbinary binary bytea blob");
        name(DataType.UUID, "uuid");
        name(DataType.DATE, "date");
        name(DataType.TIME, "time");
        name(DataType.TIMESTAMP, "timestamp datetime timestamp_ntz");
        name(DataType.TIMESTAMP_TZ, "timestamptz timestamp_tz timestamp_ltz");
        name(DataType.VARIANT, "variant");
    }

    private TypeNames() {}

    private static void name(DataType type, String names) {
        Arrays.stream(names.split(" ", -1)).forEach(name -> TYPES.put(name, type));
    }

    /** {@code sizes} are the numbers in brackets. Only DECIMAL and the timestamps heed them. */
    static DataType type(String name, List<String> sizes, SqlParserPos position) {
        DataType type = TYPES.get(name.toLowerCase(Locale.ROOT));
        if (name.equalsIgnoreCase("timetz")) {
            throw SourceText.error(
                    ErrorCode.UNSUPPORTED, position, "a TIME has no time zone; use a TIMESTAMP WITH TIME ZONE");
        }
        if (type == null) {
            throw SourceText.error(
                    ErrorCode.SYNTAX_ERROR,
                    position,
                    "there is no type " + name + NearNames.suggest(name, TYPES.keySet()));
        }
        if (sizes.isEmpty()) {
            return type;
        }
        int precision = size(sizes.get(0));
        if (type.is(Kind.DECIMAL)) {
            return SourceText.at(
                    position, () -> DataType.decimal(precision, sizes.size() > 1 ? size(sizes.get(1)) : 0));
        }
        if (type.kind().isTimestamp() && precision > MICROSECOND_DIGITS) {
            return type.is(Kind.TIMESTAMP) ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP_TZ_NANOS;
        }
        return type;
    }

    private static int size(String digits) {
        return digits.length() > 9 ? Integer.MAX_VALUE : Integer.parseInt(digits);
    }
}
