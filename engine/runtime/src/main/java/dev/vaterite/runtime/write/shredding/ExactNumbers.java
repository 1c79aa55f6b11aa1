package dev.vaterite.runtime.write.shredding;

import dev.vaterite.runtime.type.DataType;
import dev.vaterite.runtime.type.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Counts integers and decimals by their digits before and after the point, to find a type that holds them. */
final class ExactNumbers {
    /** A cheaper type may miss one value in this many. */
    private static final int TOLERANCE = 1_000;

    private final List<Shape> shapes = new ArrayList<>();
    private int integers;

    private static final class Shape {
        final int wholeDigits;
        final int scale;
        int count = 1;

        Shape(int wholeDigits, int scale) {
            this.wholeDigits = wholeDigits;
            this.scale = scale;
        }
    }

    void add(BigDecimal number, boolean integer) {
        integers += integer ? 1 : 0;
        int wholeDigits = Math.max(0, number.precision() - number.scale());
        for (Shape shape : shapes) {
            if (shape.wholeDigits == wholeDigits && shape.scale == number.scale()) {
                shape.count++;
                return;
            }
        }
        shapes.add(new Shape(wholeDigits, number.scale()));
    }

    /** The first type that holds about as many as any. Each is as wide as its storage, for later rows may be larger. */
    DataType bestType() {
        List<DataType> types = new ArrayList<>(List.of(DataType.BIGINT));
        for (int precision : new int[] {DataType.MAX_LONG_DIGITS, DataType.MAX_DIGITS}) {
            shapes.stream()
                    .mapToInt(shape -> shape.scale)
                    .filter(scale -> scale <= precision)
                    .distinct()
                    .sorted()
                    .forEach(scale -> types.add(DataType.decimal(precision, scale)));
        }
        int most = types.stream().mapToInt(this::heldBy).max().orElseThrow();
        return types.stream()
                .filter(type -> heldBy(type) >= most - most / TOLERANCE)
                .findFirst()
                .orElseThrow();
    }

    private int heldBy(DataType type) {
        return type.is(Kind.BIGINT)
                ? integers
                : shapes.stream()
                        .filter(shape ->
                                shape.scale <= type.scale() && shape.wholeDigits <= type.precision() - type.scale())
                        .mapToInt(shape -> shape.count)
                        .sum();
    }
}
