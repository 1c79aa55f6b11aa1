package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.type.DataType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads the schema of a VARIANT group, as VariantShredding.md lays it out. Children are found by name. */
final class VariantGroups {
    private static final int SPECIFICATION_VERSION = 1;

    private VariantGroups() {}

    static Node root(Element group) {
        LogicalType annotation = group.stored().logicalType;
        if (group.is(LogicalType._Fields.VARIANT)
                && annotation.getVARIANT().specification_version > SPECIFICATION_VERSION) {
            return unreadable(group, "is a VARIANT of version " + annotation.getVARIANT().specification_version);
        }
        Node.Leaf metadata = binary(group.child("metadata"));
        if (metadata == null) {
            return unreadable(group, "is a VARIANT without a binary metadata column");
        }
        return new Node.VariantRoot(group.nesting(), metadata, shredded(group));
    }

    private static Node.Shredded shredded(Element group) {
        Element value = group.child("value");
        Element typed = group.child("typed_value");
        Node.Leaf bytes = binary(value);
        if (value == null ? typed == null : bytes == null) {
            return new Node.Shredded(null, unreadable(group, "has no binary value column"));
        }
        return new Node.Shredded(bytes, typed == null ? null : typed(typed));
    }

    private static Node typed(Element typed) {
        if (typed.isRepeated()) {
            return unreadable(typed, "is repeated, but is not in a list");
        }
        if (typed.isLeaf()) {
            Node leaf = LeafTypes.of(typed);
            return leaf instanceof Node.Leaf scalar && !isShreddable(typed, scalar)
                    ? unreadable(typed, "has a type that variants cannot be shredded as")
                    : leaf;
        }
        if (typed.isList()) {
            List<Element> element = typed.children().get(0).children();
            return element.size() == 1 && !element.get(0).isRepeated()
                    ? Groups.array(typed.nesting(), shredded(element.get(0)))
                    : unreadable(typed, "is not a list of three levels");
        }
        Map<String, Node> fields = new LinkedHashMap<>();
        for (Element field : typed.children()) {
            if (field.isRepeated() || fields.put(field.name(), shredded(field)) != null) {
                return unreadable(field, "occurs more than once in its object");
            }
        }
        return Node.Struct.of(typed.nesting(), fields);
    }

    private static boolean isShreddable(Element element, Node.Leaf leaf) {
        if (LeafTypes.isUnsigned(element.stored())) {
            return false;
        }
        return switch (leaf.type().kind()) {
            case DECIMAL, UUID -> true;
            case TIME -> leaf.conversion() != Conversion.NONE;
            default -> leaf.physical() != Type.FIXED_LEN_BYTE_ARRAY && leaf.physical() != Type.INT96;
        };
    }

    private static Node.@Nullable Leaf binary(@Nullable Element element) {
        if (element == null || !element.isLeaf() || element.isRepeated() || element.stored().type != Type.BYTE_ARRAY) {
            return null;
        }
        return new Node.Leaf(
                element.leaf(),
                element.path(),
                element.nesting(),
                Type.BYTE_ARRAY,
                0,
                DataType.VARBINARY,
                Conversion.NONE);
    }

    private static Node unreadable(Element element, String reason) {
        return new Node.Unreadable(DataType.VARIANT, element.path() + " " + reason);
    }
}
