package dev.vaterite.runtime.library.scalar.math;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class PowersTest {
    private final Random random = new Random(1);

    private static void assertClose(double actual, double expected, double argument) {
        if (Double.compare(actual, expected) != 0 && !(Math.abs(actual - expected) <= Math.ulp(expected))) {
            assertThat(actual).as("for %s", argument).isEqualTo(expected);
        }
    }

    @Test
    void resultsAreWithinTheLastDigitOfTheJdks() {
        for (int i = 0; i < 200_000; i++) {
            double value = switch (i % 4) {
                case 0 -> Double.longBitsToDouble(random.nextLong());
                case 1 -> 1 + Math.scalb(random.nextGaussian(), -random.nextInt(50));
                case 2 -> random.nextInt(1_000_000);
                default -> random.nextDouble() * 10;
            };
            double exponent = Math.scalb(random.nextGaussian(), 10 - random.nextInt(20));
            assertClose(Powers.ln(value), StrictMath.log(value), value);
            assertClose(Powers.exp(exponent), StrictMath.exp(exponent), exponent);
            assertClose(Powers.power(value, exponent), StrictMath.pow(value, exponent), value);
            assertClose((float) Powers.log10(value), (float) StrictMath.log10(value), value);
            assertClose((float) Powers.log2(value), (float) (StrictMath.log(value) / StrictMath.log(2)), value);
        }
    }

    @Test
    void soAreSinesAndCosines() {
        for (int i = 0; i < 200_000; i++) {
            double angle = switch (i % 3) {
                case 0 -> Double.longBitsToDouble(random.nextLong());
                case 1 -> random.nextInt(1000) * Math.PI / 4 + Math.scalb(random.nextGaussian(), -random.nextInt(50));
                default -> Math.scalb(random.nextGaussian(), random.nextInt(30));
            };
            assertClose(Sines.sin(angle), StrictMath.sin(angle), angle);
            assertClose(Sines.cos(angle), StrictMath.cos(angle), angle);
        }
        assertThat(Sines.sin(-0.0)).isEqualTo(Double.valueOf(-0.0));
    }

    @Test
    void resultsThatADoubleHoldsAreExact() {
        for (int base = 1; base < 2000; base++) {
            long power = 1;
            for (int exponent = 0; exponent < 53 && power < 1L << 52; exponent++, power *= base) {
                assertThat(Powers.power(base, exponent)).isEqualTo((double) power);
            }
        }
        for (int exponent = -1074; exponent < 1024; exponent++) {
            assertThat(Powers.log2(Math.scalb(1.0, exponent))).isEqualTo(exponent);
        }
        for (int exponent = -300; exponent < 300; exponent++) {
            assertThat(Powers.log10(Double.parseDouble("1e" + exponent))).isEqualTo(exponent);
        }
        assertThat(Powers.exp(0)).isEqualTo(1);
        assertThat(Powers.exp(1)).isEqualTo(Math.E);
    }
}
