package dev.vaterite.reliability;

import static org.assertj.core.api.Assertions.assertThatCode;

import dev.vaterite.variant.ByteSink;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fuzzer's targets, on seeded changes to their seeds. */
class MutationTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"variant, 1000", "path, 3000", "parquet, 120", "sql, 400"})
    void aChangedInputGivesAnAnswerOrOurError(String name, int inputs) throws IOException, SQLException {
        mutate(name, inputs, new Random(1));
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"variant, 50000", "path, 100000", "parquet, 10000", "sql, 30000"})
    void manyChangedInputsGiveAnAnswerOrOurError(String name, int inputs) throws IOException, SQLException {
        mutate(name, inputs, new Random(2));
    }

    private void mutate(String name, int inputs, Random random) throws IOException, SQLException {
        try (FuzzTarget target = FuzzTarget.named(name, folder)) {
            List<byte[]> seeds = target.seeds();
            for (int i = 0; i < inputs; i++) {
                byte[] seed = seeds.get(random.nextInt(seeds.size()));
                byte[] other = seeds.get(random.nextInt(seeds.size()));
                byte[] input = FuzzTarget.recipe(seed) == null ? withBytes(seed, other, random) : anyRecipe(random);
                assertThatCode(() -> target.accept(input))
                        .as(() -> HexFormat.of().formatHex(input))
                        .doesNotThrowAnyException();
            }
        }
    }

    private static byte[] withBytes(byte[] seed, byte[] other, Random random) {
        int at = random.nextInt(seed.length);
        int from = random.nextInt(other.length);
        int length = random.nextInt(Math.min(4, other.length - from)) + 1;
        int after = Math.min(seed.length, at + (random.nextInt(4) == 0 ? random.nextInt(3) : length));
        ByteSink changed = new ByteSink();
        changed.append(seed, 0, at);
        changed.append(other, from, length);
        changed.append(seed, after, seed.length - after);
        return changed.toByteArray();
    }

    private static byte[] anyRecipe(Random random) {
        byte[] recipe = new byte[7 + 4 * random.nextInt(3)];
        random.nextBytes(recipe);
        recipe[0] = FuzzTarget.RECIPE;
        return recipe;
    }
}
