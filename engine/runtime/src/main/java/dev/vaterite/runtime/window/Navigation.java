package dev.vaterite.runtime.window;

import dev.vaterite.runtime.plan.WindowCall;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.vector.Interleaving;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Selection;
import dev.vaterite.runtime.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that give another row's value. One thread's. */
final class Navigation {
    private final DataType type;
    private final List<WindowInput.Operand> arguments;
    private final CountedRows counted;

    Navigation(WindowCall.Position call, CountedRows counted, WindowInput input) {
        this.type = call.type();
        this.arguments = call.arguments().stream().map(input::operand).toList();
        this.counted = counted;
    }

    /** LEAD for a sign of 1, and LAG for -1. */
    Vector shift(Places places, int sign) {
        LongVector offsets = arguments.size() > 1 ? arguments.get(1).at(places).asLongs() : null;
        int[] targets = new int[places.count];
        for (int i = 0; i < targets.length; i++) {
            long offset = sign * (offsets == null ? 1 : Math.max(-Long.MAX_VALUE, offsets.values()[i]));
            int position = places.positions[i];
            if (offset > 0) {
                targets[i] = counted.nth(offset, position + 1, places.partitionEnds[i]);
            } else {
                targets[i] = offset == 0 ? position : counted.nth(offset, places.partitionStarts[i], position);
            }
        }
        return valuesAt(targets, arguments.size() > 2 ? arguments.get(2).at(places) : null)
                .nullWhere(offsets == null ? null : offsets.nulls());
    }

    /** FIRST_VALUE and NTH_VALUE for a sign of 1, and LAST_VALUE for -1. */
    Vector pick(Places places, int[] starts, int[] ends, int sign) {
        LongVector ordinals = arguments.size() > 1 ? arguments.get(1).at(places).asLongs() : null;
        int[] targets = new int[places.count];
        for (int i = 0; i < targets.length; i++) {
            if (ends[i] <= starts[i] || (ordinals != null && ordinals.isNull(i))) {
                targets[i] = -1;
            } else {
                targets[i] = counted.nth(
                        ordinals == null ? sign : Ranking.positive(ordinals.values()[i], "nth_value"),
                        starts[i],
                        ends[i]);
            }
        }
        return valuesAt(targets, null);
    }

    /** A negative target gives the default, or else NULL. */
    private Vector valuesAt(int[] targets, @Nullable Vector defaults) {
        boolean[] missing = new boolean[targets.length];
        for (int i = 0; i < targets.length; i++) {
            missing[i] = targets[i] < 0;
        }
        Interleaving values = new Interleaving(type, targets.length);
        Selection found = Selection.where(missing, false, targets.length);
        if (found.count() > 0) {
            values.put(found, arguments.get(0).at(targets, found));
        }
        if (defaults != null) {
            Selection others = found.complement(targets.length);
            values.put(others, defaults.gather(others));
        }
        return values.build();
    }
}
