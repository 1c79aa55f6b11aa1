package dev.vaterite.runtime.library.table;

import dev.vaterite.runtime.function.TableFunction;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Nulls;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ErrorCode;
import dev.vaterite.variant.VateriteException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Iterator;

/** Evenly spaced numbers or timestamps, from {@code [start,] stop[, step]}. */
final class Series implements TableFunction.Expander {

    private final DataType type;
    private final DataType stepType;
    private final boolean inclusive;
    private final ZoneId zone;

    Series(DataType type, DataType stepType, boolean inclusive, ZoneId zone) {
        this.type = type;
        this.stepType = stepType;
        this.inclusive = inclusive;
        this.zone = zone;
    }

    @Override
    public Iterator<TableFunction.Expansion> expand(Vector[] arguments, int size) {
        long[] starts = arguments.length > 1 ? arguments[0].asLongs().values() : new long[size];
        long[] stops = arguments[arguments.length > 1 ? 1 : 0].asLongs().values();
        long[] steps = new long[size];
        long[] counts = new long[size];
        boolean[] nulls = Nulls.any(arguments, size);
        for (int row = 0; row < size; row++) {
            if (nulls == null || !nulls[row]) {
                steps[row] = arguments.length > 2 ? arguments[2].asLongs().values()[row] : Int128.tenTo(type.scale());
                counts[row] = count(starts[row], stops[row], steps[row]);
            }
        }
        return new Pieces(
                counts,
                piece -> Batch.lazy(piece.size(), 1, (column, rows) -> {
                    long[] values = new long[piece.size()];
                    for (int i = 0; i < values.length; i++) {
                        values[i] = term(starts[piece.parents()[i]], steps[piece.parents()[i]], piece.places()[i]);
                    }
                    return new LongVector(type, values.length, values, null).gather(rows);
                }));
    }

    private long count(long start, long stop, long step) {
        if (step == 0) {
            throw new VateriteException(ErrorCode.INVALID_ARGUMENT, "the step of a series cannot be zero");
        }
        if (!isWithin(start, stop, step)) {
            return 0;
        }
        if (isOnCalendar(step)) {
            return countOnCalendar(start, stop, step);
        }
        long distance = (step > 0 ? stop - start : start - stop) - (inclusive ? 0 : 1);
        long further = Long.divideUnsigned(Long.divideUnsigned(distance, unitsPerStep()), step > 0 ? step : -step);
        return further < 0 || further == Long.MAX_VALUE ? Long.MAX_VALUE : further + 1;
    }

    private boolean isWithin(long value, long stop, long step) {
        return value == stop ? inclusive : (value < stop) == (step > 0);
    }

    private long unitsPerStep() {
        return type.kind().isTimestamp() ? type.unitsPerSecond() / Timeline.MICROS_PER_SECOND : 1;
    }

    /** Months differ in length, and so do a zone's days. */
    private boolean isOnCalendar(long step) {
        return stepType.is(Kind.INTERVAL_MONTHS) || (type.is(Kind.TIMESTAMP_TZ) && step % Timeline.MICROS_PER_DAY == 0);
    }

    private long countOnCalendar(long start, long stop, long step) {
        ZonedDateTime last = Timeline.zoned(type, stop, zone);
        long whole = (stepType.is(Kind.INTERVAL_MONTHS) ? ChronoUnit.MONTHS : ChronoUnit.DAYS)
                        .between(Timeline.zoned(type, start, zone), last)
                / calendarUnits(step);
        // The calendar's own count may be one short, as from 31 January to 29 February.
        long place = whole + 1;
        while (!isWithin(
                Integer.signum(onCalendar(start, step, place).toInstant().compareTo(last.toInstant())), 0, step)) {
            place--;
        }
        return place + 1;
    }

    private long calendarUnits(long step) {
        return stepType.is(Kind.INTERVAL_MONTHS) ? step : step / Timeline.MICROS_PER_DAY;
    }

    private ZonedDateTime onCalendar(long start, long step, long place) {
        ZonedDateTime first = Timeline.zoned(type, start, zone);
        return stepType.is(Kind.INTERVAL_MONTHS)
                ? first.plusMonths(place * step)
                : first.plusDays(place * calendarUnits(step));
    }

    /** The product may wrap, but the sum lies between start and stop. */
    private long term(long start, long step, long place) {
        return isOnCalendar(step)
                ? Timeline.ofZoned(type, onCalendar(start, step, place))
                : start + place * step * unitsPerStep();
    }
}
