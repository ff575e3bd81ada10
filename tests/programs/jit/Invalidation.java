// A class that is initialized late overrides an inlined method, under frames that are running or waiting for
// a result of each kind, and under one that an exception is about to reach.
// stats eager: deoptimizations >= 1
public class Invalidation {
    static class Base {
        int value() { return 1; }
    }

    static class First extends Base {
        int value() { return 10; }
    }

    interface Shape {
        int sides();
    }

    static class Square implements Shape {
        public int sides() { return 4; }
    }

    static class Triangle implements Shape {
        public int sides() { return 3; }
    }

    static class Animal {
        int legs() { return 4; }
    }

    static class Bird extends Animal {
        int legs() { return 2; }
    }

    static Base base = new Base();
    static volatile Shape shape = new Square();
    static Animal animal = new Animal();
    static volatile boolean spinning;

    /** Reflection keeps the classes out of sight, and the call out of line. */
    static Object make(String name) {
        try {
            return Class.forName("Invalidation$" + name).getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }

    static double real(String name) {
        base = (Base) make(name);
        return 0.5;
    }

    static String nested(int depth, String name) {
        if (depth == 0) {
            return "" + (real(name) + base.value());
        }
        long before = base.value() + (1L << 40);
        return nested(depth - 1, name) + ":" + (before + base.value());
    }

    static void fail(String name) {
        animal = (Animal) make(name);
        throw new IllegalStateException();
    }

    static int caught(String name) {
        int before = animal.legs();
        try {
            fail(name);
            return -1;
        } catch (IllegalStateException e) {
            return before * 10 + animal.legs();
        }
    }

    public static void main(String[] args) throws InterruptedException {
        for (int i = 0; i < 6000; i++) {
            nested(2, "Base");
            caught("Animal");
        }
        System.out.println(nested(3, "First"));
        System.out.println(caught("Bird"));

        Thread spinner = new Thread(() -> {
            for (int turns = 0; shape.sides() == 4; turns++) {
                spinning |= turns > 200_000;
            }
            System.out.println("saw " + shape.sides());
        });
        spinner.start();
        while (!spinning) {
            Thread.sleep(1);
        }
        shape = (Shape) make("Triangle");
        spinner.join();
    }
}
