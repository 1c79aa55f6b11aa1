package dev.vaterite.runtime.write.parquet;

import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** A group or leaf of the schema being written. Nodes are added depth first, the order in which a footer lists them. */
final class SchemaNode {
    /** Levels are kept in bytes, and the reader takes schemas no deeper. */
    private static final int MAX_DEPTH = 127;

    private final SchemaElement element;
    private final List<String> path;
    private final int definitionLevel;
    private final int repetitionLevel;
    private final List<SchemaElement> allElements;

    private SchemaNode(
            SchemaElement element,
            List<String> path,
            int definitionLevel,
            int repetitionLevel,
            List<SchemaElement> allElements) {
        if (path.size() > MAX_DEPTH) {
            throw new VateriteException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "column " + path.get(0) + " would be more than " + MAX_DEPTH + " Parquet groups deep");
        }
        this.element = element;
        this.path = path;
        this.definitionLevel = definitionLevel;
        this.repetitionLevel = repetitionLevel;
        this.allElements = allElements;
        allElements.add(element);
    }

    static SchemaNode root() {
        return new SchemaNode(new SchemaElement("schema"), List.of(), 0, 0, new ArrayList<>());
    }

    SchemaNode add(String name, FieldRepetitionType repetition, SchemaElement child) {
        element.setNum_children(element.num_children + 1);
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return new SchemaNode(
                child.setName(name).setRepetition_type(repetition),
                longer,
                definitionLevel + (repetition == FieldRepetitionType.REQUIRED ? 0 : 1),
                repetitionLevel + (repetition == FieldRepetitionType.REPEATED ? 1 : 0),
                allElements);
    }

    SchemaNode addGroup(String name, FieldRepetitionType repetition) {
        return add(name, repetition, new SchemaElement());
    }

    SchemaElement element() {
        return element;
    }

    Type type() {
        return element.type;
    }

    List<String> path() {
        return path;
    }

    int definitionLevel() {
        return definitionLevel;
    }

    int repetitionLevel() {
        return repetitionLevel;
    }

    /** Every node of the whole schema. */
    List<SchemaElement> allElements() {
        return allElements;
    }
}
