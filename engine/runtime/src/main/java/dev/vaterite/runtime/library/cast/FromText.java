package dev.vaterite.runtime.library.cast;

import dev.vaterite.runtime.library.number.ExactColumn;
import dev.vaterite.runtime.library.number.Int128;
import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import dev.vaterite.runtime.vector.BooleanVector;
import dev.vaterite.runtime.vector.BytesVector;
import dev.vaterite.runtime.vector.BytesVectorBuilder;
import dev.vaterite.runtime.vector.DoubleVector;
import dev.vaterite.runtime.vector.LongVector;
import dev.vaterite.runtime.vector.Vector;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** Casts from strings, and between binaries and UUIDs. */
final class FromText {
    private static final Set<String> TRUTHS = Set.of("true", "t", "yes", "y", "on", "1");
    private static final Set<String> FALSEHOODS = Set.of("false", "f", "no", "n", "off", "0");
    private static final int UUID_BYTES = 16;

    private final BytesVector input;
    private final Target target;
    private final Failures failures;
    private final TextScanner text = new TextScanner();
    private final int size;

    private FromText(BytesVector input, Target target) {
        this.input = input;
        this.target = target;
        this.failures = new Failures(input, target);
        this.size = input.size();
    }

    static Vector convert(BytesVector input, Target target) {
        FromText cast = new FromText(input, target);
        return switch (target.type().kind()) {
            case BOOLEAN -> cast.toBooleans();
            case TINYINT, SMALLINT, INTEGER, BIGINT, DECIMAL -> cast.toExactNumbers();
            case REAL, DOUBLE -> NumberCasts.narrow(cast.toDoubles(), input, target);
            case VARBINARY -> cast.sameBytes();
            case UUID -> input.type().is(Kind.VARCHAR) ? cast.toUuids() : cast.sameBytes();
            case INTERVAL_MONTHS, INTERVAL_MICROS -> cast.toLongs(new IntervalText(target.type()));
            default -> cast.toLongs(new DateTimeParser(target.type(), target.zone()));
        };
    }

    private Vector sameBytes() {
        for (int row = 0; target.type().is(Kind.UUID) && row < size; row++) {
            if (input.lengths()[row] != UUID_BYTES) {
                failures.invalid(row);
            }
        }
        return new BytesVector(target.type(), size, input.data(), input.offsets(), input.lengths(), failures.nulls());
    }

    private Vector toBooleans() {
        boolean[] results = new boolean[size];
        for (int row = 0; row < size; row++) {
            String word = text.open(input, row).rest().toLowerCase(Locale.ROOT);
            results[row] = TRUTHS.contains(word);
            if (!results[row] && !FALSEHOODS.contains(word)) {
                failures.invalid(row);
            }
        }
        return new BooleanVector(size, results, failures.nulls());
    }

    private Vector toExactNumbers() {
        NumberParser parser = new NumberParser();
        ExactColumn results = ExactColumn.allocate(target.type(), size);
        for (int row = 0; row < size; row++) {
            if (!parser.parse(text.open(input, row))) {
                failures.invalid(row);
                continue;
            }
            Int128 value = parser.unscaled(target.type().scale());
            if (value == null || !results.write(row, value)) {
                failures.overflow(row);
            }
        }
        return results.toVector(size, failures.nulls());
    }

    private DoubleVector toDoubles() {
        NumberParser parser = new NumberParser();
        double[] results = new double[size];
        for (int row = 0; row < size; row++) {
            if (parser.parse(text.open(input, row))) {
                double quick = parser.toDouble();
                results[row] = Double.isNaN(quick)
                        ? Double.parseDouble(text.open(input, row).rest())
                        : quick;
                if (Double.isInfinite(results[row])) {
                    failures.overflow(row);
                }
                continue;
            }
            boolean negative = text.open(input, row).minus();
            switch (text.rest().toLowerCase(Locale.ROOT)) {
                case "nan" -> results[row] = Double.NaN;
                case "inf", "infinity" -> results[row] = negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
                default -> failures.invalid(row);
            }
        }
        return new DoubleVector(DataType.DOUBLE, size, results, failures.nulls());
    }

    private Vector toLongs(LongParser parser) {
        long[] results = new long[size];
        boolean done = FullTimestamps.read(input, target, results);
        for (int row = 0; !done && row < size; row++) {
            if (results[row] != FullTimestamps.UNREAD) {
                continue;
            }
            results[row] = 0;
            try {
                if (parser.parse(text.open(input, row))) {
                    results[row] = parser.value();
                } else {
                    failures.invalid(row);
                }
            } catch (ArithmeticException e) {
                failures.overflow(row);
            }
        }
        return new LongVector(target.type(), size, results, failures.nulls());
    }

    private Vector toUuids() {
        BytesVectorBuilder results = new BytesVectorBuilder(DataType.UUID, size);
        for (int row = 0; row < size; row++) {
            String digits = text.open(input, row).rest().replace("-", "");
            if (digits.length() == 2 * UUID_BYTES && digits.chars().allMatch(HexFormat::isHexDigit)) {
                results.appendBytes(HexFormat.of().parseHex(digits), 0, UUID_BYTES);
            } else {
                failures.invalid(row);
                results.appendNull();
            }
        }
        return results.build().nullWhere(input.nulls());
    }
}
