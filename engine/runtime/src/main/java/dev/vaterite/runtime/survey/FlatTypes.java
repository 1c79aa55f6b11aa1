package dev.vaterite.runtime.survey;

import dev.vaterite.runtime.library.variant.LogicalKind;
import dev.vaterite.runtime.type.DataType;
import java.util.Map;
import java.util.Set;

/** The type of a flat table's column: one that every value at its path can be cast to. */
final class FlatTypes {
    static final Set<LogicalKind> CONTAINERS = Set.of(LogicalKind.ARRAY, LogicalKind.OBJECT);

    private static final Set<LogicalKind> EXACT = Set.of(LogicalKind.INTEGER, LogicalKind.DECIMAL);
    private static final Set<LogicalKind> NUMBERS =
            Set.of(LogicalKind.INTEGER, LogicalKind.DECIMAL, LogicalKind.FLOAT, LogicalKind.DOUBLE);
    private static final Set<LogicalKind> ON_A_CLOCK =
            Set.of(LogicalKind.STRING, LogicalKind.DATE, LogicalKind.TIMESTAMP);
    private static final Map<Set<LogicalKind>, DataType> UNMIXED = Map.of(
            Set.of(LogicalKind.BOOLEAN), DataType.BOOLEAN,
            Set.of(LogicalKind.BINARY), DataType.VARBINARY,
            Set.of(LogicalKind.TIME), DataType.TIME,
            Set.of(LogicalKind.UUID), DataType.UUID);

    private FlatTypes() {}

    /** The kinds that bear on the type, which a variant null does not. */
    static Set<LogicalKind> kinds(Tally tally) {
        Set<LogicalKind> kinds = tally.kinds();
        kinds.remove(LogicalKind.NULL);
        return kinds;
    }

    static DataType of(Tally tally) {
        Set<LogicalKind> kinds = kinds(tally);
        if (kinds.isEmpty()) {
            return DataType.VARCHAR;
        }
        if (CONTAINERS.containsAll(kinds)) {
            return DataType.VARIANT;
        }
        if (NUMBERS.containsAll(kinds)) {
            return EXACT.containsAll(kinds) ? tally.exactType() : DataType.DOUBLE;
        }
        return ON_A_CLOCK.containsAll(kinds) || kinds.equals(Set.of(LogicalKind.TIMESTAMP_TZ))
                ? temporal(kinds, tally.forms())
                : UNMIXED.getOrDefault(kinds, DataType.VARCHAR);
    }

    private static DataType temporal(Set<LogicalKind> kinds, int forms) {
        boolean nanos = (forms & IsoText.NANOS) != 0;
        if ((forms & IsoText.OTHER) != 0 || (nanos && (forms & IsoText.FAR) != 0)) {
            return DataType.VARCHAR;
        }
        if (kinds.contains(LogicalKind.TIMESTAMP_TZ)) {
            return nanos ? DataType.TIMESTAMP_TZ_NANOS : DataType.TIMESTAMP_TZ;
        }
        if (kinds.contains(LogicalKind.TIMESTAMP) || (forms & IsoText.TIMESTAMP) != 0) {
            return nanos ? DataType.TIMESTAMP_NANOS : DataType.TIMESTAMP;
        }
        return DataType.DATE;
    }
}
