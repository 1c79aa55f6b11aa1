package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.library.time.Timeline;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Field;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.Batch;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.FlatVector;
import dev.vaterite.runtime.vector.Int128Vector;
import dev.vaterite.runtime.vector.JavaValues;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import dev.vaterite.variant.ByteSink;
import dev.vaterite.variant.ScalarText;
import dev.vaterite.variant.ShortestDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;

/** The text of every type, which is also how results are printed. */
final class ToText {
    private static final int USUAL_LENGTH = 20;

    private final ByteSink out;
    private final ZoneId zone;

    private ToText(int rows, Target target) {
        this.out = new ByteSink(USUAL_LENGTH * Math.min(rows, Batch.ROWS));
        this.zone = target.zone();
    }

    static Vector convert(Vector input, Target target) {
        if (input.type().kind().isNested()) {
            Vector variants = Casts.conversion(printable(input.type()), target.withType(DataType.VARIANT))
                    .apply(Casts.conversion(input.type(), target.withType(printable(input.type())))
                            .apply(input));
            return new FromVariant(target).apply(variants);
        }
        return new ToText(input.size(), target).print(input.flat());
    }

    /** A nested type prints as JSON, once the intervals that JSON lacks have become strings. */
    private static DataType printable(DataType type) {
        List<Field> fields = type.fields().stream()
                .map(field -> new Field(field.name(), printable(field.type())))
                .toList();
        return TypeRules.isInterval(type)
                ? DataType.VARCHAR
                : new DataType(type.kind(), type.precision(), type.scale(), fields);
    }

    private BytesVector print(FlatVector input) {
        boolean[] nulls = input.nulls();
        int[] offsets = new int[input.size()];
        int[] lengths = new int[input.size()];
        for (int row = 0; row < offsets.length; row++) {
            if (nulls == null || !nulls[row]) {
                offsets[row] = out.size();
                append(input, row);
                lengths[row] = out.size() - offsets[row];
            }
        }
        return new BytesVector(DataType.VARCHAR, offsets.length, out.bytes(), offsets, lengths, nulls);
    }

    private void append(FlatVector input, int row) {
        if (input instanceof LongVector longs) {
            appendLong(input.type(), longs.values()[row]);
        } else if (input instanceof DoubleVector doubles) {
            double value = doubles.values()[row];
            ScalarText.appendDouble(out, input.type().is(Kind.REAL) ? ShortestDecimal.widen((float) value) : value);
        } else if (input instanceof BooleanVector booleans) {
            out.append(booleans.values()[row] ? "true" : "false");
        } else if (input instanceof Int128Vector decimals) {
            long low = decimals.low()[row];
            if (decimals.high()[row] == low >> 63
                    && low != Long.MIN_VALUE
                    && input.type().scale() <= DataType.MAX_LONG_DIGITS) {
                appendDecimal(low, input.type().scale());
            } else {
                out.append(decimals.decimal(row).toPlainString());
            }
        } else if (input.type().is(Kind.UUID)) {
            out.append(String.valueOf(JavaValues.get(input, row)));
        } else {
            out.append("\\x" + HexFormat.of().formatHex(input.asBytes().bytes(row)));
        }
    }

    private void appendLong(DataType type, long value) {
        switch (type.kind()) {
            case DECIMAL -> appendDecimal(value, type.scale());
            case DATE -> ScalarText.appendDate(out, (int) value);
            case TIME -> appendTime(value);
            case TIMESTAMP, TIMESTAMP_TZ -> appendTimestamp(type, value);
            case INTERVAL_MONTHS -> IntervalText.appendMonths(out, value);
            case INTERVAL_MICROS -> IntervalText.appendMicros(out, value);
            default -> ScalarText.appendLong(out, value);
        }
    }

    /** A DECIMAL shows all the places that its type has. */
    private void appendDecimal(long unscaled, int scale) {
        if (unscaled < 0) {
            out.append('-');
        }
        long unit = Int128.tenTo(scale);
        ScalarText.appendLong(out, Math.abs(unscaled / unit));
        if (scale > 0) {
            // A leading 1 keeps the leading zeros, and then gives its place to the point.
            int point = out.size();
            ScalarText.appendLong(out, unit + Math.abs(unscaled % unit));
            out.bytes()[point] = '.';
        }
    }

    private void appendTime(long nanos) {
        ScalarText.appendTime(out, (int) Timeline.seconds(DataType.TIME, nanos), Timeline.nanos(DataType.TIME, nanos));
    }

    private void appendTimestamp(DataType type, long value) {
        ScalarText.appendTimestamp(out, Timeline.clockSeconds(type, value, zone), Timeline.nanos(type, value), ' ');
        if (type.is(Kind.TIMESTAMP_TZ)) {
            int offset = Timeline.offset(Timeline.seconds(type, value), zone);
            String id = offset == 0 ? "+00" : ZoneOffset.ofTotalSeconds(offset).getId();
            out.append(offset % 3600 == 0 ? id.substring(0, 3) : id);
        }
    }
}
