package dev.vaterite.runtime.write.parquet;

import dev.vaterite.runtime.parquet.schema.Intervals;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.UUIDType;
import org.apache.parquet.format.VariantType;

/** The Parquet types of SQL's, with the older annotations beside the logical types for readers that want them. */
final class SchemaElements {
    private SchemaElements() {}

    static SchemaElement of(DataType type) {
        return switch (type.kind()) {
            case NULL -> leaf(Type.INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
            case BOOLEAN -> leaf(Type.BOOLEAN);
            case TINYINT -> narrowInteger(8).setConverted_type(ConvertedType.INT_8);
            case SMALLINT -> narrowInteger(16).setConverted_type(ConvertedType.INT_16);
            case INTEGER -> leaf(Type.INT32);
            case BIGINT -> leaf(Type.INT64);
            case INTERVAL_MONTHS, INTERVAL_MICROS -> Intervals.element(type);
            case DECIMAL -> decimal(type.precision(), type.scale());
            case REAL -> leaf(Type.FLOAT);
            case DOUBLE -> leaf(Type.DOUBLE);
            case VARCHAR ->
                leaf(Type.BYTE_ARRAY)
                        .setLogicalType(LogicalType.STRING(new StringType()))
                        .setConverted_type(ConvertedType.UTF8);
            case VARBINARY -> leaf(Type.BYTE_ARRAY);
            case UUID -> sixteenBytes().setLogicalType(LogicalType.UUID(new UUIDType()));
            case DATE ->
                leaf(Type.INT32)
                        .setLogicalType(LogicalType.DATE(new DateType()))
                        .setConverted_type(ConvertedType.DATE);
            case TIME -> time(9);
            case TIMESTAMP, TIMESTAMP_TZ -> timestamp(type.is(Kind.TIMESTAMP_TZ), type.precision());
            case VARIANT ->
                new SchemaElement()
                        .setLogicalType(LogicalType.VARIANT(new VariantType().setSpecification_version((byte) 1)));
            case ARRAY -> list();
            case MAP ->
                new SchemaElement()
                        .setLogicalType(LogicalType.MAP(new MapType()))
                        .setConverted_type(ConvertedType.MAP);
            case ROW -> new SchemaElement();
        };
    }

    /** The column for a variant's scalars. A variant's times have microseconds. */
    static SchemaElement ofShredded(DataType type) {
        return type.is(Kind.TIME) ? time(6) : of(type);
    }

    static SchemaElement list() {
        return new SchemaElement()
                .setLogicalType(LogicalType.LIST(new ListType()))
                .setConverted_type(ConvertedType.LIST);
    }

    private static SchemaElement leaf(Type type) {
        return new SchemaElement().setType(type);
    }

    private static SchemaElement sixteenBytes() {
        return leaf(Type.FIXED_LEN_BYTE_ARRAY).setType_length(16);
    }

    private static SchemaElement narrowInteger(int bits) {
        return leaf(Type.INT32).setLogicalType(LogicalType.INTEGER(new IntType((byte) bits, true)));
    }

    private static SchemaElement decimal(int precision, int scale) {
        return (precision > DataType.MAX_LONG_DIGITS ? sixteenBytes() : leaf(precision > 9 ? Type.INT64 : Type.INT32))
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)))
                .setConverted_type(ConvertedType.DECIMAL)
                .setPrecision(precision)
                .setScale(scale);
    }

    private static SchemaElement time(int precision) {
        return leaf(Type.INT64).setLogicalType(LogicalType.TIME(new TimeType(false, unit(precision))));
    }

    private static SchemaElement timestamp(boolean instant, int precision) {
        SchemaElement element =
                leaf(Type.INT64).setLogicalType(LogicalType.TIMESTAMP(new TimestampType(instant, unit(precision))));
        return precision == 9 ? element : element.setConverted_type(ConvertedType.TIMESTAMP_MICROS);
    }

    private static TimeUnit unit(int precision) {
        return precision == 9 ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
    }
}
