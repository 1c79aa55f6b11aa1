package dev.vaterite.sql.validate;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeFamily;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;

/** Carries our types through Calcite unchanged. To Calcite each is BOOLEAN or ANY, and all admit NULL. */
final class TypeFactory extends SqlTypeFactoryImpl {
    TypeFactory() {
        super(RelDataTypeSystem.DEFAULT);
    }

    static RelDataType wrap(DataType type) {
        return new Carrier(type);
    }

    static RelDataType row(RelDataTypeFactory factory, List<Field> columns) {
        return factory.createStructType(
                columns.stream().map(column -> wrap(column.type())).toList(),
                columns.stream().map(Field::name).toList());
    }

    static List<Field> columns(RelDataType row) {
        return row.getFieldList().stream()
                .map(field -> new Field(field.getName(), ((Carrier) field.getType()).type))
                .toList();
    }

    @Override
    public RelDataType createTypeWithNullability(RelDataType type, boolean nullable) {
        return type instanceof Carrier || type.isStruct() ? type : super.createTypeWithNullability(type, nullable);
    }

    /** The type of the rows of VALUES or of a set operation, which take their names from the first. */
    @Override
    public RelDataType leastRestrictive(List<RelDataType> rows) {
        List<Field> first = columns(rows.get(0));
        List<DataType> types = Operations.commonRow(
                rows.stream().map(row -> Field.types(columns(row))).toList());
        return row(
                this,
                IntStream.range(0, first.size())
                        .mapToObj(i -> new Field(first.get(i).name(), types.get(i)))
                        .toList());
    }

    private static final class Carrier extends RelDataTypeImpl {
        private final DataType type;

        Carrier(DataType type) {
            this.type = type;
            computeDigest();
        }

        @Override
        protected void generateTypeString(StringBuilder text, boolean withDetail) {
            text.append("vaterite ").append(type);
        }

        @Override
        public boolean isNullable() {
            return true;
        }

        @Override
        public SqlTypeName getSqlTypeName() {
            return type.is(Kind.BOOLEAN) ? SqlTypeName.BOOLEAN : SqlTypeName.ANY;
        }

        @Override
        public RelDataTypeFamily getFamily() {
            return type.is(Kind.BOOLEAN) ? SqlTypeFamily.BOOLEAN : SqlTypeFamily.ANY;
        }
    }
}
