package dev.vaterite.jdbc;

import dev.vaterite.runtime.function.SqlFunction;
import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.Functions;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.sql.DatabaseMetaData;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The types and functions of the language, as metadata calls list them. */
final class LanguageListings {
    /** Among types with one JDBC code, the one that it stands for comes first. */
    private static final List<DataType> TYPES = List.of(
            DataType.BOOLEAN,
            DataType.TINYINT,
            DataType.SMALLINT,
            DataType.INTEGER,
            DataType.BIGINT,
            DataType.decimal(DataType.MAX_DIGITS, DataType.MAX_DIGITS),
            DataType.REAL,
            DataType.DOUBLE,
            DataType.VARCHAR,
            DataType.VARIANT,
            DataType.UUID,
            DataType.VARBINARY,
            DataType.DATE,
            DataType.TIME,
            DataType.TIMESTAMP_NANOS,
            DataType.TIMESTAMP_TZ_NANOS);

    private LanguageListings() {}

    static Listing types() {
        Listing listing =
                new Listing("TYPE_NAME DATA_TYPE:int PRECISION:int LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS"
                        + " NULLABLE:short CASE_SENSITIVE:boolean SEARCHABLE:short UNSIGNED_ATTRIBUTE:boolean"
                        + " FIXED_PREC_SCALE:boolean AUTO_INCREMENT:boolean LOCAL_TYPE_NAME MINIMUM_SCALE:short"
                        + " MAXIMUM_SCALE:short SQL_DATA_TYPE:int SQL_DATETIME_SUB:int NUM_PREC_RADIX:int");
        TYPES.stream()
                .sorted(Comparator.comparingInt(type -> JdbcTypes.of(type).code()))
                .forEach(type -> addType(listing, type));
        return listing;
    }

    /** Functions are in no catalog or schema. */
    static Listing functions(
            Functions functions, @Nullable String catalog, @Nullable String schemas, @Nullable String names) {
        Listing listing =
                new Listing("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS FUNCTION_TYPE:short SPECIFIC_NAME");
        if (!TableListings.isNoCatalog(catalog) || !new NamePattern(schemas).matches("")) {
            return listing;
        }
        SortedMap<String, SqlFunction> byName = new TreeMap<>();
        for (SqlFunction function : functions.all()) {
            byName.put(function.name(), function);
            function.manual().aliases().forEach(alias -> byName.put(alias, function));
        }
        NamePattern pattern = new NamePattern(names);
        byName.forEach((name, function) -> {
            if (Character.isLetter(name.charAt(0)) && pattern.matches(name)) {
                listing.add(
                        null,
                        null,
                        name,
                        function.manual().usage() + ": " + function.manual().description(),
                        function instanceof TableFunction
                                ? DatabaseMetaData.functionReturnsTable
                                : DatabaseMetaData.functionNoTable,
                        name);
            }
        });
        return listing;
    }

    private static void addType(Listing listing, DataType type) {
        JdbcTypes.JdbcType jdbc = JdbcTypes.of(type);
        String prefix = switch (type.kind()) {
            case VARCHAR -> "'";
            case VARBINARY -> "X'";
            case DATE, TIME, TIMESTAMP, TIMESTAMP_TZ, UUID -> JdbcTypes.name(type) + " '";
            default -> null;
        };
        listing.add(
                JdbcTypes.name(type),
                jdbc.code(),
                jdbc.precision(),
                prefix,
                prefix == null ? null : "'",
                type.is(Kind.DECIMAL) ? "precision,scale" : null,
                DatabaseMetaData.typeNullable,
                JdbcTypes.isCaseSensitive(type),
                type.is(Kind.VARCHAR) || type.is(Kind.VARIANT)
                        ? DatabaseMetaData.typeSearchable
                        : DatabaseMetaData.typePredBasic,
                false,
                false,
                false,
                null,
                0,
                JdbcTypes.scale(type),
                null,
                null,
                TableListings.radix(type));
    }
}
