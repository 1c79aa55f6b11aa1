package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** A part of a file's schema, with the legacy forms resolved. */
public sealed interface Node {
    DataType type();

    /** The leaves at and below this node. */
    Stream<Leaf> leaves();

    /**
     * A column of stored values.
     *
     * @param index its place among each row group's chunks
     * @param width the bytes of one plain value, or 0 for booleans and byte arrays
     */
    record Leaf(int index, String path, Nesting nesting, Type physical, int width, DataType type, Conversion conversion)
            implements Node {
        @Override
        public Stream<Leaf> leaves() {
            return Stream.of(this);
        }

        /** The type of the values as they are decoded, before the conversion. */
        public DataType storedType() {
            if (conversion == Conversion.NONE) {
                return type;
            }
            return physical == Type.INT32 || physical == Type.INT64 ? DataType.BIGINT : DataType.VARBINARY;
        }
    }

    /** A struct, a map's entry, or the fields of a shredded object. */
    record Struct(Nesting nesting, DataType type, Map<String, Node> members) implements Node {
        static Struct of(Nesting nesting, Map<String, Node> members) {
            List<Field> fields = new ArrayList<>();
            members.forEach((name, member) -> fields.add(new Field(name, member.type())));
            return new Struct(nesting, DataType.row(fields), members);
        }

        @Override
        public Stream<Leaf> leaves() {
            return members.values().stream().flatMap(Node::leaves);
        }
    }

    /** A list, a map, or the elements of a shredded array. */
    record Repeated(Nesting nesting, DataType type, Node element) implements Node {
        public Nesting elementNesting() {
            return nesting.child(FieldRepetitionType.REPEATED);
        }

        @Override
        public Stream<Leaf> leaves() {
            return element.leaves();
        }
    }

    /** A VARIANT column. */
    record VariantRoot(Nesting nesting, Leaf metadata, Shredded content) implements Node {
        @Override
        public DataType type() {
            return DataType.VARIANT;
        }

        @Override
        public Stream<Leaf> leaves() {
            return Stream.concat(Stream.of(metadata), content.leaves());
        }
    }

    /** A variant, or a field or element of one, as its {@code value} and {@code typed_value}. Either may be left out. */
    record Shredded(@Nullable Leaf value, @Nullable Node typed) implements Node {
        @Override
        public DataType type() {
            return DataType.VARIANT;
        }

        @Override
        public Stream<Leaf> leaves() {
            return Stream.concat(Stream.ofNullable(value), typed == null ? Stream.empty() : typed.leaves());
        }

        /** The columns of a field, if this is a shredded object that has them. */
        public @Nullable Shredded field(String name) {
            return typed instanceof Struct object ? (Shredded) object.members().get(name) : null;
        }
    }

    /** A part that cannot be read. Only the queries that need it fail. */
    record Unreadable(DataType type, String reason) implements Node {
        @Override
        public Stream<Leaf> leaves() {
            return Stream.empty();
        }
    }
}
