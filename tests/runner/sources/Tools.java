package demo;

import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.*;
import org.openjdk.jmh.infra.Blackhole;

class Calc {
    enum Colour { RED, GREEN }

    private static String shout(String word, int times) { return word.repeat(times); }
    static String kind(int x) { return "int"; }
    static String kind(long x) { return "long"; }
    static Object[] echo(byte[] bytes, char[][] letters, double[] numbers, Colour colour) {
        return new Object[] {bytes, letters, numbers, colour, 7};
    }
    static Object[] itself() { Object[] array = {null}; array[0] = array; return array; }
    static int fail() { throw new IllegalStateException("no way"); }
    static void leave() { System.exit(42); }
    static boolean look() throws Exception { return new java.io.FileInputStream("/").read() > 0; }
    static void spin() { for (;;) {} }
    static int linger() { new Thread(Calc::spin).start(); return 1; }
}

class Counter {
    int count = 40;
    int add(int more) { return count += more; }
}

class Registry {
    static final Registry INSTANCE = new Registry("the one");
    final String name;
    Registry(String name) { this.name = name; }
    String name() { return name; }
}

class Plain {
    private static long[] allocate(int length) { return new long[length]; }
    static long chain(long x) {
        for (int i = 0; i < 1000; i++) x = x * x + i;
        return x;
    }
}

abstract class Inherited {
    @Benchmark @OperationsPerInvocation(4) public void fill(Blackhole sink) { sink.consume(new long[size()]); }
    abstract int size();
}

@State(Scope.Thread) @Fork(2) @Warmup(iterations = 1, time = 5, timeUnit = TimeUnit.MILLISECONDS) @Threads(2)
@Measurement(iterations = 3, time = 5, timeUnit = TimeUnit.MILLISECONDS)
class Annotated extends Inherited {
    @Param({"100", "200"}) int size;
    int iterations, before, after;

    int size() { return size; }
    @Setup(Level.Iteration) public void nextIteration(Helper helper) { iterations += helper.step; }
    @Setup(Level.Invocation) public void before() { Blackhole.consumeCPU(3); before++; }
    @TearDown(Level.Invocation) public void after() { after++; }
    @TearDown public void report() { System.out.println(iterations + " iterations " + (before == after && after > 0)); }
}

@State(Scope.Benchmark)
class Helper {
    int step;
    @Setup public void start() { step = 1; }
}

class Torn {
    @State(Scope.Thread) static class Other { @Param("2") int size; }

    @State(Scope.Thread)
    static class Inner {
        @Param("1") int size;
        @Benchmark public int sum(Other other) { return size + other.size; }
    }
}
