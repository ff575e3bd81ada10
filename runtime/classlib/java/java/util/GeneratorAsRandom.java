package java.util;

import java.io.NotSerializableException;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Hands every request to another generator. */
@SuppressWarnings("serial")
final class GeneratorAsRandom extends Random {
    private final RandomGenerator generator;

    GeneratorAsRandom(RandomGenerator generator) {
        super(0);
        this.generator = generator;
    }

    private Object writeReplace() throws NotSerializableException {
        throw new NotSerializableException("a Random that is made from a RandomGenerator");
    }

    @Override
    public void setSeed(long seed) {
        // The superclass's constructor calls this.
        if (generator != null) {
            throw new UnsupportedOperationException();
        }
    }

    @Override
    public boolean isDeprecated() {
        return generator.isDeprecated();
    }

    @Override
    public void nextBytes(byte[] bytes) {
        generator.nextBytes(bytes);
    }

    @Override
    public boolean nextBoolean() {
        return generator.nextBoolean();
    }

    @Override
    public int nextInt() {
        return generator.nextInt();
    }

    @Override
    public int nextInt(int bound) {
        return generator.nextInt(bound);
    }

    @Override
    public int nextInt(int origin, int bound) {
        return generator.nextInt(origin, bound);
    }

    @Override
    public long nextLong() {
        return generator.nextLong();
    }

    @Override
    public long nextLong(long bound) {
        return generator.nextLong(bound);
    }

    @Override
    public long nextLong(long origin, long bound) {
        return generator.nextLong(origin, bound);
    }

    @Override
    public float nextFloat() {
        return generator.nextFloat();
    }

    @Override
    public float nextFloat(float bound) {
        return generator.nextFloat(bound);
    }

    @Override
    public float nextFloat(float origin, float bound) {
        return generator.nextFloat(origin, bound);
    }

    @Override
    public double nextDouble() {
        return generator.nextDouble();
    }

    @Override
    public double nextDouble(double bound) {
        return generator.nextDouble(bound);
    }

    @Override
    public double nextDouble(double origin, double bound) {
        return generator.nextDouble(origin, bound);
    }

    @Override
    public IntStream ints() {
        return generator.ints();
    }

    @Override
    public IntStream ints(long size) {
        return generator.ints(size);
    }

    @Override
    public IntStream ints(int origin, int bound) {
        return generator.ints(origin, bound);
    }

    @Override
    public IntStream ints(long size, int origin, int bound) {
        return generator.ints(size, origin, bound);
    }

    @Override
    public LongStream longs() {
        return generator.longs();
    }

    @Override
    public LongStream longs(long size) {
        return generator.longs(size);
    }

    @Override
    public LongStream longs(long origin, long bound) {
        return generator.longs(origin, bound);
    }

    @Override
    public LongStream longs(long size, long origin, long bound) {
        return generator.longs(size, origin, bound);
    }

    @Override
    public DoubleStream doubles() {
        return generator.doubles();
    }

    @Override
    public DoubleStream doubles(long size) {
        return generator.doubles(size);
    }

    @Override
    public DoubleStream doubles(double origin, double bound) {
        return generator.doubles(origin, bound);
    }

    @Override
    public DoubleStream doubles(long size, double origin, double bound) {
        return generator.doubles(size, origin, bound);
    }

    @Override
    public double nextGaussian() {
        return generator.nextGaussian();
    }

    @Override
    public double nextGaussian(double mean, double deviation) {
        return generator.nextGaussian(mean, deviation);
    }

    @Override
    public double nextExponential() {
        return generator.nextExponential();
    }
}
