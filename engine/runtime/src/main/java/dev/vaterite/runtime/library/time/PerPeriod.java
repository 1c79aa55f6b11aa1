package dev.vaterite.runtime.library.time;

import dev.vaterite.runtime.context.QueryContext;
import dev.vaterite.runtime.function.Kernel;
import dev.vaterite.runtime.function.PerDictionary;
import dev.vaterite.runtime.library.number.Divisor;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.ConstantVector;
import dev.vaterite.runtime.vector.DictionaryVector;
import dev.vaterite.runtime.vector.LongRange;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Runs a kernel once for each day, hour or minute that a batch spans, where its result is the same throughout one. The
 * results are a dictionary, so whatever follows is computed once for each too.
 */
public final class PerPeriod implements Kernel {
    private static final int MOST_PERIODS_PER_ROW = 4;

    /** Keeps the arithmetic, and the periods around a batch's own, far from the ends of every type. */
    private static final long FARTHEST = Long.MAX_VALUE / 2;

    private final Kernel kernel;
    private final Kernel perEntry;
    private final int argument;
    private final ToLongFunction<Vector[]> seconds;
    private final ZoneId zone;

    /** The start of each period, and then NULL if a batch has had one. */
    private @Nullable LongVector starts;

    private long length;
    private int count;

    /** @param seconds the length of a period, which divides a day, given the arguments; 0 if there is none */
    public PerPeriod(Kernel kernel, int argument, ToLongFunction<Vector[]> seconds, QueryContext context) {
        this.kernel = kernel;
        this.perEntry = new PerDictionary(kernel);
        this.argument = argument;
        this.seconds = seconds;
        this.zone = context.zone().normalized();
    }

    /** For a kernel whose result depends on just the date of its first argument. */
    public static Kernel ofDays(Kernel kernel, QueryContext context) {
        return new PerPeriod(kernel, 0, arguments -> Timeline.SECONDS_PER_DAY, context);
    }

    @Override
    public Vector apply(Vector[] arguments, int size) {
        long period = size < 2 ? 0 : periodOf(arguments);
        Vector coded = period == 0 ? null : encode(arguments[argument].asLongs(), period);
        if (coded == null) {
            return kernel.apply(arguments, size);
        }
        Vector[] replaced = arguments.clone();
        replaced[argument] = coded;
        return perEntry.apply(replaced, size);
    }

    /** The length of a period in the units of the argument, or 0 if its periods are not all of one length. */
    private long periodOf(Vector[] arguments) {
        for (int i = 0; i < arguments.length; i++) {
            if (i != argument && !(arguments[i] instanceof ConstantVector)) {
                return 0;
            }
        }
        DataType type = arguments[argument].type();
        if (type.is(Kind.DATE)) {
            return 1;
        }
        boolean even = type.is(Kind.TIMESTAMP) || type.is(Kind.TIMESTAMP_TZ) && zone instanceof ZoneOffset;
        return even ? seconds.applyAsLong(arguments) * type.unitsPerSecond() : 0;
    }

    private @Nullable Vector encode(LongVector values, long period) {
        LongRange range = LongRange.of(values);
        long farthest = values.type().is(Kind.DATE) ? Integer.MAX_VALUE / 2 : FARTHEST;
        if (range.isEmpty() || range.min() < -farthest || range.max() > farthest) {
            return null;
        }
        boolean[] nulls = values.nulls();
        LongVector known = starts;
        if (known == null
                || period != length
                || range.min() < known.values()[0]
                || range.max() >= known.values()[count - 1] + period
                || nulls != null && known.size() == count) {
            long span = (range.max() - range.min()) / period;
            if (span > (long) MOST_PERIODS_PER_ROW * values.size()) {
                return null;
            }
            known = cover(values.type(), range.min(), (int) span, period, nulls != null);
        }
        return new DictionaryVector(values.size(), ids(values, known.values()[0]), known);
    }

    /** Lists the periods of a span, with some to spare for the next batch. */
    private LongVector cover(DataType type, long least, int span, long period, boolean withNull) {
        long offset = type.is(Kind.TIMESTAMP_TZ) ? Timeline.offset(0, zone) * type.unitsPerSecond() : 0;
        int spare = span / 16 + 2;
        long first = least - Math.floorMod(least + offset, period) - spare * period;
        length = period;
        count = span + 2 + 2 * spare;
        long[] values = new long[count + 1];
        Arrays.setAll(values, i -> first + i * period);
        boolean[] nulls = withNull ? new boolean[count + 1] : null;
        if (nulls != null) {
            nulls[count] = true;
        }
        starts = new LongVector(type, withNull ? count + 1 : count, values, nulls);
        return starts;
    }

    private int[] ids(LongVector vector, long first) {
        long[] values = vector.values();
        boolean[] nulls = vector.nulls();
        int[] ids = new int[vector.size()];
        Divisor period = length < Divisor.LEAST ? null : new Divisor(length);
        for (int row = 0; row < ids.length; row++) {
            ids[row] = (int) (period == null ? values[row] - first : period.into(values[row] - first));
        }
        for (int row = 0; nulls != null && row < ids.length; row++) {
            ids[row] = nulls[row] ? count : ids[row];
        }
        return ids;
    }
}
