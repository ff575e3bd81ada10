// Checks that have never failed are guards. When one does fail, the frame deoptimizes and goes on correctly.
// stats eager: deoptimizations >= 5
public class FailedChecks {
    static class Box {
        int value = 3;
    }

    static int effects;

    static long read(Box box, long wide, double real) {
        effects++;
        return wide + box.value + (long) real;
    }

    static int element(int[] array, int index) {
        int doubled = index * 2;
        try {
            effects++;
            return array[index] + doubled;
        } catch (ArrayIndexOutOfBoundsException e) {
            return -doubled;
        }
    }

    static int divide(int left, int right) {
        return left / right;
    }

    static int length(Object text) {
        return ((String) text).length();
    }

    static void store(Object[] array, Object value) {
        array[0] = value;
    }

    static void report(Runnable failing) {
        try {
            failing.run();
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName() + " in " + e.getStackTrace()[0]);
        }
    }

    public static void main(String[] args) {
        Box box = new Box();
        int[] array = {1, 2, 3};
        String[] strings = new String[1];
        for (int round = 0; round < 3; round++) {
            long sum = 0;
            for (int i = 0; i < 20_000; i++) {
                sum += read(box, 1L << 40, 2.5) + element(array, i % 3) + divide(i, 1 + i % 7) + length("four");
                store(strings, "text");
            }
            System.out.println(sum + " " + element(array, 7) + " " + element(array, -1));
            report(() -> read(null, 1, 1));
            report(() -> divide(1, 0));
            report(() -> length(4));
            report(() -> store(strings, 4));
            System.out.println(effects);
        }
    }
}

// also: d8
