package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.type.DataType;
import java.time.ZoneId;

/** What a cast converts to, and how. */
record Target(DataType type, boolean lenient, QueryContext context) {
    Target withType(DataType other) {
        return new Target(other, lenient, context);
    }

    /** The session zone, as an offset if it never changes. */
    ZoneId zone() {
        return context.zone().normalized();
    }
}
