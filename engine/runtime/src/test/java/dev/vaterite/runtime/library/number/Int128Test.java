package dev.vaterite.runtime.library.number;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class Int128Test {
    private final Random random = new Random(1);

    private BigInteger next(int mostBits) {
        int bits = random.nextInt(mostBits + 1);
        BigInteger magnitude = random.nextInt(4) == 0
                ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE)
                : new BigInteger(bits, random);
        return random.nextBoolean() ? magnitude : magnitude.not();
    }

    private static Int128 of(BigInteger value) {
        Int128 number = new Int128();
        number.set(value);
        return number;
    }

    private static void check(BigInteger start, Predicate<Int128> operation, BigInteger expected) {
        Int128 number = of(start);
        if (operation.test(number)) {
            assertThat(number.toBigInteger()).isEqualTo(expected);
        } else {
            assertThat(expected.abs()).isGreaterThanOrEqualTo(BigInteger.TEN.pow(38));
        }
    }

    @Test
    void agreesWithBigInteger() {
        for (int i = 0; i < 30_000; i++) {
            BigInteger left = next(127);
            BigInteger right = next(127);
            int digits = random.nextInt(80) - 40;
            check(left, number -> number.add(of(right).high(), of(right).low()), left.add(right));
            check(left, number -> number.multiply(of(right)), left.multiply(right));
            check(
                    left,
                    number -> number.shift(digits),
                    new BigDecimal(left, -digits)
                            .setScale(0, RoundingMode.HALF_UP)
                            .toBigInteger());
            BigInteger divisor = next(62).abs().add(BigInteger.ONE);
            check(
                    left,
                    number -> number.divide(divisor.longValue())
                            == left.remainder(divisor).longValue(),
                    left.divide(divisor));
            int places = random.nextInt(39);
            assertThat(of(left).toDouble(places)).isEqualTo(Double.parseDouble(left + "e-" + places));
        }
    }

    @Test
    void countsDigitsAtEachPowerOfTen() {
        for (int digits = 1; digits <= 38; digits++) {
            for (BigInteger sign : List.of(BigInteger.ONE, BigInteger.ONE.negate())) {
                BigInteger power = BigInteger.TEN.pow(digits).multiply(sign);
                assertThat(of(power).fits(digits)).isFalse();
                assertThat(of(power.subtract(sign)).fits(digits)).isTrue();
            }
        }
    }
}
