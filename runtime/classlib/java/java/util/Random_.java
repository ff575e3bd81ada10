package java.util;

import java.util.random.RandomGenerator;

class Random_ {
    public static Random from(RandomGenerator generator) {
        return generator instanceof Random random ? random : new GeneratorAsRandom(Objects.requireNonNull(generator));
    }
}
