package java.util;

import dalvik.run.Android;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

class Random_ {
    public static Random from(RandomGenerator generator) {
        return generator instanceof Random random ? random : new GeneratorAsRandom(Objects.requireNonNull(generator));
    }

    public IntStream ints(int origin, int bound) {
        return Android.ENABLED ? ints(Long.MAX_VALUE, origin, bound) : original$ints(origin, bound);
    }

    /** Android draws these as Java 8 did, so a seed gives other numbers. */
    public IntStream ints(long count, int origin, int bound) {
        IntStream checked = original$ints(count, origin, bound);
        if (!Android.ENABLED) {
            return checked;
        }
        return LongStream.range(0, count).mapToInt(index -> nextIntAsJava8(origin, bound));
    }

    private int nextIntAsJava8(int origin, int bound) {
        Random self = (Random) (Object) this;
        if (bound - origin > 0) {
            return origin + self.nextInt(bound - origin);
        }
        int drawn = self.nextInt();
        while (drawn < origin || drawn >= bound) {
            drawn = self.nextInt();
        }
        return drawn;
    }

    private native IntStream original$ints(int origin, int bound);

    private native IntStream original$ints(long count, int origin, int bound);
}
