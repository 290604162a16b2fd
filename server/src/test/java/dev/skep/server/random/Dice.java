package dev.skep.server.random;

import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
record Dice(Random random) {
    /** Neighbouring seeds would begin with like numbers. */
    static Dice seeded(long seed) {
        return new Dice(new Random(new SplittableRandom(seed).nextLong()));
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int odds) {
        return below(odds) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String word(String... choices) {
        return pick(List.of(choices));
    }

    Domain domain() {
        return pick(List.of(Domain.values()));
    }

    /** From one to so many things. */
    <T> List<T> some(int most, Supplier<T> maker) {
        return Stream.generate(maker).limit(1L + below(most)).toList();
    }
}
