package dev.vaterite.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) {
        this.random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int chances) {
        return below(chances) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    /** Integers are the commonest, so that expressions and joins often meet. */
    Sort sort() {
        return oneIn(3) ? Sort.INTEGER : pick(List.of(Sort.values()));
    }

    /** From one to {@code most} results. */
    <T> List<T> some(int most, Supplier<T> maker) {
        List<T> made = new ArrayList<>();
        for (int count = 1 + below(most); count > 0; count--) {
            made.add(maker.get());
        }
        return made;
    }
}
