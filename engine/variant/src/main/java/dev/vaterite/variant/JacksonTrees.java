package dev.vaterite.variant;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import java.util.Map;

/** Converts between values and Jackson's trees. */
final class JacksonTrees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private JacksonTrees() {}

    static JsonNode read(Variant value, ChildCursor children) {
        return switch (value.type()) {
            case NULL -> NODES.nullNode();
            case BOOLEAN -> NODES.booleanNode(value.getBoolean());
            // Jackson's nodes are equal only within one class, so integers get the class that parsing would give.
            case INT8, INT16, INT32, INT64 -> {
                long number = value.getLong();
                yield number == (int) number ? NODES.numberNode((int) number) : NODES.numberNode(number);
            }
            case DECIMAL4, DECIMAL8, DECIMAL16 -> NODES.numberNode(value.getDecimal());
            case DOUBLE, FLOAT -> NODES.numberNode(value.getDouble());
            case STRING -> NODES.textNode(value.getString());
            case BINARY -> NODES.binaryNode(value.getBinary());
            case OBJECT -> {
                ObjectNode object = NODES.objectNode();
                value.children(children);
                while (children.next()) {
                    object.set(
                            value.metadata().key(children.keyId()),
                            read(value.at(children.position()), children.deeper()));
                }
                yield object;
            }
            case ARRAY -> {
                ArrayNode array = NODES.arrayNode();
                value.children(children);
                while (children.next()) {
                    array.add(read(value.at(children.position()), children.deeper()));
                }
                yield array;
            }
            default -> {
                ByteSink text = new ByteSink();
                VariantJsonWriter.writeAsText(value.bytes(), value.offset(), text);
                yield NODES.textNode(text.toString());
            }
        };
    }

    static void append(JsonNode node, VariantBuilder into) {
        switch (node.getNodeType()) {
            case NULL, MISSING -> into.appendNull();
            case BOOLEAN -> into.appendBoolean(node.booleanValue());
            case NUMBER -> JavaValues.append(node.numberValue(), into);
            case STRING -> into.appendString(node.textValue());
            case BINARY -> into.appendBinary(((BinaryNode) node).binaryValue());
            case POJO -> JavaValues.append(((POJONode) node).getPojo(), into);
            case OBJECT -> {
                into.beginObject();
                for (Map.Entry<String, JsonNode> field : node.properties()) {
                    append(field.getValue(), into.key(field.getKey()));
                }
                into.endObject();
            }
            case ARRAY -> {
                into.beginArray();
                for (JsonNode element : node) {
                    append(element, into);
                }
                into.endArray();
            }
        }
    }
}
