package dev.vaterite.runtime.parquet.schema;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.Variant;
import dev.vaterite.variant.VariantType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.parquet.format.LogicalType;
import org.jspecify.annotations.Nullable;

/** Decides what each group of a schema is: a struct, a list, a map or a variant. */
final class Groups {
    private Groups() {}

    /** @param spark the group's type in the schema that Spark puts in the footer, which alone marks Spark 4.0's variants */
    static Node.Struct struct(Element group, @Nullable Variant spark) {
        Map<String, Variant> sparkTypes = sparkFields(spark);
        Map<String, Node> members = new LinkedHashMap<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (Element child : group.children()) {
            String name = child.name();
            while (members.containsKey(name)) {
                name = child.name() + "_" + repeats.merge(child.name(), 1, Integer::sum);
            }
            members.put(name, member(child, group.nesting(), sparkTypes.get(child.name())));
        }
        return Node.Struct.of(group.nesting(), members);
    }

    /** A repeated member with no list around it is a list all the same. */
    private static Node member(Element element, Nesting parent, @Nullable Variant spark) {
        return element.isRepeated()
                ? array(parent, single(element, part(spark, "elementType")))
                : single(element, spark);
    }

    private static Node single(Element element, @Nullable Variant spark) {
        if (element.isLeaf()) {
            return LeafTypes.of(element);
        }
        if (element.is(LogicalType._Fields.VARIANT) || "variant".equals(text(spark))) {
            return VariantGroups.root(element);
        }
        if (element.isMap()) {
            return map(element, spark);
        }
        return element.isList() ? list(element, part(spark, "elementType")) : struct(element, spark);
    }

    /** Follows the backward-compatibility rules of LogicalTypes.md, under which the repeated level may be the element. */
    private static Node list(Element list, @Nullable Variant sparkElement) {
        Element repeated = list.children().get(0);
        boolean twoLevels = repeated.children().size() != 1
                || repeated.children().get(0).isRepeated()
                || repeated.name().equals("array")
                || repeated.name().equals(list.name() + "_tuple");
        return array(
                list.nesting(),
                single(twoLevels ? repeated : repeated.children().get(0), sparkElement));
    }

    private static Node map(Element map, @Nullable Variant spark) {
        Element entry = map.children().get(0);
        if (entry.children().size() != 2) {
            return list(map, null);
        }
        Node key = member(entry.children().get(0), entry.nesting(), part(spark, "keyType"));
        Node value = member(entry.children().get(1), entry.nesting(), part(spark, "valueType"));
        Map<String, Node> members = new LinkedHashMap<>();
        members.put("key", key);
        members.put("value", value);
        return new Node.Repeated(
                map.nesting(), DataType.map(key.type(), value.type()), Node.Struct.of(entry.nesting(), members));
    }

    static Node array(Nesting nesting, Node element) {
        return new Node.Repeated(nesting, DataType.array(element.type()), element);
    }

    private static Map<String, Variant> sparkFields(@Nullable Variant struct) {
        Map<String, Variant> types = new HashMap<>();
        Variant fields = part(struct, "fields");
        if (fields != null && fields.type() == VariantType.ARRAY) {
            for (Variant field : fields.elements()) {
                String name = text(part(field, "name"));
                Variant type = part(field, "type");
                if (name != null && type != null) {
                    types.put(name, type);
                }
            }
        }
        return types;
    }

    private static @Nullable Variant part(@Nullable Variant spark, String key) {
        return spark == null ? null : spark.get(key);
    }

    private static @Nullable String text(@Nullable Variant spark) {
        return spark != null && spark.type() == VariantType.STRING ? spark.getString() : null;
    }
}
