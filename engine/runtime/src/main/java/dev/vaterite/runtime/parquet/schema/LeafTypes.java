package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Storage;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Chooses a leaf's SQL type. An annotation that is unknown, or does not suit the physical type, is ignored. */
final class LeafTypes {
    private record Reading(DataType type, Conversion conversion) {
        Reading(DataType type) {
            this(type, Conversion.NONE);
        }
    }

    private LeafTypes() {}

    static Node of(Element element) {
        SchemaElement stored = element.stored();
        int width = switch (stored.type) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> stored.type_length;
        };
        if (stored.type == Type.FIXED_LEN_BYTE_ARRAY && width <= 0) {
            return new Node.Unreadable(DataType.VARBINARY, element.path() + " has a fixed length of " + width);
        }
        DataType decimal = null;
        boolean annotated = element.is(LogicalType._Fields.DECIMAL);
        if (annotated || stored.converted_type == ConvertedType.DECIMAL) {
            int precision = annotated ? stored.logicalType.getDECIMAL().precision : stored.precision;
            int scale = annotated ? stored.logicalType.getDECIMAL().scale : stored.scale;
            if (precision < 1 || precision > DataType.MAX_DIGITS || scale < 0 || scale > precision) {
                return new Node.Unreadable(
                        DataType.decimal(DataType.MAX_DIGITS, 0),
                        element.path() + " is a DECIMAL(" + precision + ", " + scale
                                + "), and decimals have 1 to 38 digits");
            }
            decimal = DataType.decimal(precision, scale);
        }
        Reading reading = switch (stored.type) {
            case BOOLEAN -> new Reading(DataType.BOOLEAN);
            case FLOAT -> new Reading(DataType.REAL);
            case DOUBLE -> new Reading(DataType.DOUBLE);
            case INT96 -> new Reading(DataType.TIMESTAMP, Conversion.INT96);
            case INT32, INT64 ->
                decimal == null
                        ? integer(element)
                        : new Reading(decimal, decimal.storage() == Storage.LONG ? Conversion.NONE : Conversion.WIDEN);
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                decimal == null ? bytes(element, width) : new Reading(decimal, Conversion.BIG_ENDIAN);
        };
        return new Node.Leaf(
                element.leaf(),
                element.path(),
                element.nesting(),
                stored.type,
                width,
                reading.type,
                inCalendar(reading, element.calendar()));
    }

    private static Conversion inCalendar(Reading reading, LegacyCalendar legacy) {
        if (reading.conversion == Conversion.INT96) {
            return legacy.int96() ? Conversion.LEGACY_INT96 : Conversion.INT96;
        }
        if (legacy.annotated() && reading.type.equals(DataType.TIMESTAMP_TZ)) {
            return reading.conversion == Conversion.NONE ? Conversion.LEGACY_MICROS : Conversion.LEGACY_MILLIS;
        }
        return legacy.annotated() && reading.type.equals(DataType.DATE) ? Conversion.LEGACY_DAYS : reading.conversion;
    }

    static boolean isUnsigned(SchemaElement stored) {
        ConvertedType legacy = legacyName(stored);
        return legacy == ConvertedType.UINT_8
                || legacy == ConvertedType.UINT_16
                || legacy == ConvertedType.UINT_32
                || legacy == ConvertedType.UINT_64;
    }

    /** The old annotation, which for integers says as much as the new one. */
    private static @Nullable ConvertedType legacyName(SchemaElement stored) {
        if (stored.logicalType == null || !stored.logicalType.isSetINTEGER()) {
            return stored.converted_type;
        }
        boolean signed = stored.logicalType.getINTEGER().isSigned;
        return switch (stored.logicalType.getINTEGER().bitWidth) {
            case 8 -> signed ? ConvertedType.INT_8 : ConvertedType.UINT_8;
            case 16 -> signed ? ConvertedType.INT_16 : ConvertedType.UINT_16;
            default -> signed ? ConvertedType.INT_64 : ConvertedType.UINT_64;
        };
    }

    private static Reading integer(Element element) {
        LogicalType logical = element.stored().logicalType;
        boolean wide = element.stored().type == Type.INT64;
        if (element.is(LogicalType._Fields.TIMESTAMP)) {
            boolean instant = logical.getTIMESTAMP().isAdjustedToUTC;
            TimeUnit unit = logical.getTIMESTAMP().unit;
            return unit.isSetNANOS()
                    ? new Reading(instant ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_NANOS)
                    : new Reading(
                            instant ? DataType.TIMESTAMP_TZ : DataType.TIMESTAMP,
                            unit.isSetMILLIS() ? Conversion.THOUSANDS : Conversion.NONE);
        }
        if (element.is(LogicalType._Fields.TIME)) {
            TimeUnit unit = logical.getTIME().unit;
            return new Reading(
                    DataType.TIME,
                    unit.isSetMILLIS()
                            ? Conversion.MILLIONS
                            : unit.isSetMICROS() ? Conversion.THOUSANDS : Conversion.NONE);
        }
        ConvertedType legacy = element.is(LogicalType._Fields.DATE) ? ConvertedType.DATE : legacyName(element.stored());
        return switch (legacy == null ? ConvertedType.INT_64 : legacy) {
            case INT_8 -> new Reading(DataType.TINYINT);
            case INT_16, UINT_8 -> new Reading(DataType.SMALLINT);
            case UINT_16 -> new Reading(DataType.INTEGER);
            case UINT_32, UINT_64 ->
                wide
                        ? new Reading(DataType.decimal(20, 0), Conversion.UNSIGNED_64)
                        : new Reading(DataType.BIGINT, Conversion.UNSIGNED_32);
            case DATE -> new Reading(wide ? DataType.BIGINT : DataType.DATE);
            case INTERVAL -> new Reading(Intervals.type(element.stored()));
            case TIME_MILLIS -> new Reading(DataType.TIME, Conversion.MILLIONS);
            case TIME_MICROS -> new Reading(DataType.TIME, Conversion.THOUSANDS);
            case TIMESTAMP_MILLIS -> new Reading(DataType.TIMESTAMP_TZ, Conversion.THOUSANDS);
            case TIMESTAMP_MICROS -> new Reading(DataType.TIMESTAMP_TZ);
            default -> new Reading(wide ? DataType.BIGINT : DataType.INTEGER);
        };
    }

    private static Reading bytes(Element element, int width) {
        ConvertedType legacy = element.stored().converted_type;
        if (element.is(LogicalType._Fields.UUID) && width == 16) {
            return new Reading(DataType.UUID);
        }
        if (element.is(LogicalType._Fields.FLOAT16) && width == 2) {
            return new Reading(DataType.REAL, Conversion.FLOAT16);
        }
        if (legacy == ConvertedType.INTERVAL && width == 12) {
            List<Field> parts = Stream.of("months", "days", "milliseconds")
                    .map(name -> new Field(name, DataType.BIGINT))
                    .toList();
            return new Reading(DataType.row(parts), Conversion.INTERVAL);
        }
        boolean text = element.is(LogicalType._Fields.STRING)
                || element.is(LogicalType._Fields.ENUM)
                || element.is(LogicalType._Fields.JSON)
                || legacy == ConvertedType.UTF8
                || legacy == ConvertedType.ENUM
                || legacy == ConvertedType.JSON;
        return new Reading(text ? DataType.VARCHAR : DataType.VARBINARY);
    }
}
