package dev.vaterite.runtime.write.shredding;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.variant.VariantBytes;
import dev.vaterite.variant.VariantType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a sample holds at one path. All exact numbers count as INT64, since one column may hold them all. */
final class PathTally {
    private static final VariantType[] TYPES = VariantType.values();

    private final int[] counts = new int[TYPES.length];
    private final Map<String, PathTally> fields = new LinkedHashMap<>();
    private final ExactNumbers numbers = new ExactNumbers();
    private @Nullable PathTally elements;
    private int count;

    /** Counts a value, and returns its type. */
    VariantType add(byte[] bytes, int position) {
        VariantType type = VariantBytes.type(bytes, position);
        boolean exact = type.isInteger() || type.isDecimal();
        if (exact) {
            numbers.add(VariantBytes.getDecimal(bytes, position), type.isInteger());
        }
        counts[(exact ? VariantType.INT64 : type).ordinal()]++;
        count++;
        return type;
    }

    int count() {
        return count;
    }

    Map<String, PathTally> fields() {
        return fields;
    }

    PathTally elements() {
        if (elements == null) {
            elements = new PathTally();
        }
        return elements;
    }

    /** NULL only if there was nothing else. */
    VariantType commonestType() {
        VariantType commonest = VariantType.NULL;
        int most = 0;
        for (VariantType type : TYPES) {
            if (type != VariantType.NULL && counts[type.ordinal()] > most) {
                commonest = type;
                most = counts[type.ordinal()];
            }
        }
        return commonest;
    }

    /** The column for the commonest type. There is none for those whose column would shut Spark out of the file. */
    @Nullable
    DataType scalarType() {
        return switch (commonestType()) {
            case BOOLEAN -> DataType.BOOLEAN;
            case INT64 -> numbers.bestType();
            case FLOAT -> DataType.REAL;
            case DOUBLE -> DataType.DOUBLE;
            case STRING -> DataType.VARCHAR;
            case BINARY -> DataType.VARBINARY;
            case DATE -> DataType.DATE;
            case TIMESTAMP -> DataType.TIMESTAMP;
            case TIMESTAMP_TZ -> DataType.TIMESTAMP_TZ;
            default -> null;
        };
    }
}
