package dev.vaterite.spark;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.vector.ArrayVector;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.KeyOrder;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantMetadata;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.apache.spark.unsafe.types.VariantVal;
import org.jspecify.annotations.Nullable;

/** Our types and vectors as Spark SQL has them inside. Its rows hold objects, and share no memory with the vectors. */
final class SparkValues {
    private static final long MICROS_PER_SECOND = 1_000_000;

    private SparkValues() {}

    static StructType struct(List<Field> fields) {
        return DataTypes.createStructType(fields.stream()
                .map(field -> DataTypes.createStructField(field.name(), type(field.type()), true))
                .toList());
    }

    private static org.apache.spark.sql.types.DataType type(DataType type) {
        return switch (type.kind()) {
            case NULL -> DataTypes.NullType;
            case BOOLEAN -> DataTypes.BooleanType;
            case TINYINT -> DataTypes.ByteType;
            case SMALLINT -> DataTypes.ShortType;
            case INTEGER -> DataTypes.IntegerType;
            case BIGINT -> DataTypes.LongType;
            case DECIMAL -> DataTypes.createDecimalType(type.precision(), type.scale());
            case REAL -> DataTypes.FloatType;
            case DOUBLE -> DataTypes.DoubleType;
            case VARCHAR, UUID, TIME -> DataTypes.StringType;
            case VARBINARY -> DataTypes.BinaryType;
            case DATE -> DataTypes.DateType;
            case TIMESTAMP -> DataTypes.TimestampNTZType;
            case TIMESTAMP_TZ -> DataTypes.TimestampType;
            case INTERVAL_MONTHS -> DataTypes.createYearMonthIntervalType();
            case INTERVAL_MICROS -> DataTypes.createDayTimeIntervalType();
            case VARIANT -> DataTypes.VariantType;
            case ARRAY -> DataTypes.createArrayType(type(type.element()));
            case MAP ->
                DataTypes.createMapType(
                        type(type.fields().get(0).type()),
                        type(type.fields().get(1).type()));
            case ROW -> struct(type.fields());
        };
    }

    static List<InternalRow> rows(Batch batch) {
        List<@Nullable Object[]> columns =
                Stream.of(batch.columns()).map(SparkValues::values).toList();
        List<InternalRow> rows = new ArrayList<>(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            InternalRow values = new GenericInternalRow(columns.size());
            for (int column = 0; column < columns.size(); column++) {
                values.update(column, columns.get(column)[row]);
            }
            rows.add(values);
        }
        return rows;
    }

    private static @Nullable Object[] values(Vector vector) {
        FlatVector flat = vector.flat();
        IntFunction<?> value = reader(flat, flat.type());
        @Nullable Object[] values = new Object[flat.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = flat.isNull(row) ? null : value.apply(row);
        }
        return values;
    }

    private static IntFunction<?> reader(FlatVector vector, DataType type) {
        return switch (type.kind()) {
            case NULL, BOOLEAN, BIGINT, DOUBLE, VARBINARY -> row -> JavaValues.get(vector, row);
            case TINYINT -> row -> (byte) vector.asLongs().values()[row];
            case SMALLINT -> row -> (short) vector.asLongs().values()[row];
            case INTEGER, DATE, INTERVAL_MONTHS ->
                row -> Math.toIntExact(vector.asLongs().values()[row]);
            case DECIMAL ->
                row -> Decimal.apply(
                        (java.math.BigDecimal) JavaValues.get(vector, row), type.precision(), type.scale());
            case REAL -> row -> (float) vector.asDoubles().values()[row];
            case VARCHAR -> row -> UTF8String.fromBytes(vector.asBytes().bytes(row));
            case UUID -> row -> UTF8String.fromString(String.valueOf(JavaValues.get(vector, row)));
            case TIME ->
                row -> UTF8String.fromString(DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.ofNanoOfDay(vector.asLongs().values()[row])));
            case TIMESTAMP, TIMESTAMP_TZ, INTERVAL_MICROS ->
                row -> Math.floorDiv(vector.asLongs().values()[row], type.unitsPerSecond() / MICROS_PER_SECOND);
            case VARIANT -> row -> variant(vector.asVariants().variant(row));
            case ARRAY -> arrays(vector.asArrays().packed(), UnaryOperator.identity());
            case MAP -> maps(vector.asArrays().packed());
            case ROW -> rows(Batch.of(vector.size(), vector.asRows().members()))::get;
        };
    }

    private static IntFunction<GenericArrayData> arrays(ArrayVector packed, UnaryOperator<Vector> part) {
        @Nullable Object[] elements = values(part.apply(packed.elements()));
        return row -> new GenericArrayData(
                Arrays.copyOfRange(elements, packed.offsets()[row], packed.offsets()[row] + packed.lengths()[row]));
    }

    private static IntFunction<?> maps(ArrayVector packed) {
        IntFunction<GenericArrayData> keys =
                arrays(packed, entries -> entries.asRows().member(0));
        IntFunction<GenericArrayData> values =
                arrays(packed, entries -> entries.asRows().member(1));
        return row -> new ArrayBasedMapData(keys.apply(row), values.apply(row));
    }

    /** Spark finds a key of a large object only if the fields are in the order of UTF-16, as its own builder puts them. */
    private static VariantVal variant(Variant value) {
        byte[] metadata = value.metadataBytes();
        KeyOrder order = value.keyOrder();
        if (order == KeyOrder.UNSORTED || hasSupplementaryKey(value.metadata())) {
            var builder = new org.apache.spark.types.variant.VariantBuilder(true);
            builder.appendVariant(new org.apache.spark.types.variant.Variant(value.valueBytes(), metadata));
            var sorted = builder.result();
            return new VariantVal(sorted.getValue(), sorted.getMetadata());
        }
        return new VariantVal(value.valueBytes(), metadata);
    }

    /** Only where a character takes four bytes does that order differ from the specification's. */
    private static boolean hasSupplementaryKey(VariantMetadata metadata) {
        for (int id = 0; id < metadata.size(); id++) {
            int end = metadata.keyOffset(id) + metadata.keyLength(id);
            for (int i = metadata.keyOffset(id); i < end; i++) {
                if ((metadata.bytes()[i] & 0xf0) == 0xf0) {
                    return true;
                }
            }
        }
        return false;
    }
}
