import java.lang.reflect.Array;
import java.util.Arrays;

/** Copying, filling, comparing and reflecting on arrays. */
public class Bulk {
    record Pair(int left, String right) implements Cloneable {
        Object copy() throws CloneNotSupportedException {
            return clone();
        }
    }

    static final Object[] THINGS = {"a", 1, new int[2], new String[] {"b"}, new long[3], null};
    static final Class<?>[] CLASSES = {String.class, Number.class, int.class, int[].class, Object[].class, Comparable.class};

    static int[] ints(int count) {
        int[] array = new int[count];
        Arrays.setAll(array, index -> index * 0x01020305);
        return array;
    }

    static String[] strings(int count) {
        String[] array = new String[count];
        Arrays.setAll(array, Integer::toString);
        return array;
    }

    public static void main(String[] arguments) {
        check("overlapping", n -> {
            int[] array = ints(60);
            System.arraycopy(array, n % 7, array, n % 5, Math.abs(n) % 53);
            return array;
        });
        check("short", n -> {
            int[] array = ints(8);
            System.arraycopy(array, Math.abs(n) % 5, array, n < 0 ? -n : n % 4, 3);
            return array;
        });
        check("references", n -> {
            Object[] source = Arrays.copyOf(strings(9), 9, Object[].class);
            source[4] = n < 0 ? n : null;
            String[] target = new String[12];
            try {
                System.arraycopy(source, 1, target, Math.abs(n) % 4, 8);
            } catch (ArrayStoreException partly) {
                target[0] = "stopped";
            }
            return target;
        });
        check("anything", n -> {
            Object source = THINGS[Math.abs(n) % 6];
            Object target = n % 2 == 0 ? new int[2] : new Object[2];
            System.arraycopy(source, 0, target, 0, 1);
            return target;
        });
        check("copyOf", n -> Arrays.copyOf(ints(9), n % 20));
        check("copyOfRange", n -> Arrays.copyOfRange(strings(6), n < -6 ? -n : n % 5, 4 + n % 7));
        check("classes of copies", n -> {
            Object[] original = n % 3 == 0 ? strings(2) : new Integer[] {n};
            Object[] made = (Object[]) Array.newInstance(original.getClass().getComponentType(), n % 3);
            return original.clone().getClass().getName() + Arrays.copyOf(original, 3).getClass() + made.getClass();
        });
        check("clone", n -> new Object[] {ints(n % 9).clone(), new Pair(n, "x").copy().toString()});
        check("fill", n -> {
            double[] doubles = new double[20];
            short[] shorts = new short[Math.abs(n) % 40];
            String[] strings = strings(5);
            Arrays.fill(doubles, n % 6, 5 + Math.abs(n) % 15, -n / 3.0);
            Arrays.fill(shorts, (short) -n);
            Arrays.fill(strings, 1, 3, null);
            return new Object[] {doubles, shorts, strings};
        });
        check("equals", n -> {
            int[] first = ints(Math.abs(n) % 30);
            int[] second = n < 0 ? null : ints(n % 30 + n % 7 / 6);
            if (n % 3 == 1 && first.length > 0) {
                first[n / 30 % first.length]++;
            }
            return Arrays.equals(first, second) + " " + Arrays.mismatch(first, second);
        });
        check("classes", n -> {
            Class<?> type = CLASSES[Math.abs(n) % 6];
            Object thing = THINGS[Math.abs(n) / 6 % 6];
            return new boolean[] {
                type.isInstance(thing), type.isArray(), type.isPrimitive(), type.getComponentType() == int.class,
                type.isAssignableFrom(String[].class), Comparable.class.isInstance(thing), int.class.isInstance(thing),
                thing != null && thing.getClass() == String.class, Comparable.class.isInterface(), int.class.isPrimitive(),
            };
        });
        check("cast", n -> String.class.cast(THINGS[n < 0 ? -n % 6 : 0]));
        check("getLength", n -> Array.getLength(THINGS[n < 0 ? -n % 6 : 2 + n % 3]));
    }

    interface Case {
        Object run(int n) throws Exception;
    }

    /** Runs a case until it is compiled, then with the negative numbers that make it throw, and then again. */
    static void check(String name, Case body) {
        int hash = 0;
        for (int round = 0; round < 3; round++) {
            for (int n = 0; n < 1500; n++) {
                hash = 31 * hash + outcome(body, n);
            }
            for (int n = -1; n >= -12; n--) {
                hash = 31 * hash + outcome(body, n);
            }
        }
        System.out.println(name + " " + hash);
    }

    static int outcome(Case body, int n) {
        try {
            return Arrays.deepHashCode(new Object[] {body.run(n)});
        } catch (Exception thrown) {
            return thrown.getClass().getName().hashCode();
        }
    }
}
