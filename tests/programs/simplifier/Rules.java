// also: d8 r8
/** Expressions that the simplifier rewrites, on the values at which a wrong rewrite would show. */
public class Rules {
    static final int[] INTS = {0, 1, -1, 7, -8, 31, 32, 255, -129, 65_535, 1_234_567_891, Integer.MIN_VALUE, Integer.MAX_VALUE};
    static final double[] DOUBLES = {0.0, -0.0, 1.5, -3.0, 4.9e-324, 1e308, Double.NaN, Double.POSITIVE_INFINITY};
    static final Object[] OBJECTS = {null, "text", 1, 2L, new int[3], new String[1], new Object[1]};

    static long hash;

    static void see(long... values) {
        for (long value : values) {
            hash = hash * 1_000_003 + value;
        }
    }

    static void arithmetic(int x, int y) {
        see(x + 3 - 10, 10 - (x + 3), 10 - (3 - x), x - (x - y), x - (x + y), x - -y, -(x - y), ~x + 1, x * 3 * 5, x * -1);
        see(x ^ y ^ y, ~x & ~y, ~x | ~y, x & (x | y), x & ~x, Math.abs(-x), Math.abs(x & 7), x * 8, x / 8, x % 8, x / -7);
        see(x << (y & 31), x << 20 << 20, x << 24 >> 24, x >> 24 & 255, x << 7 | x >>> 25, x << y | x >>> -y, (x << y) + (x >>> -y));
        see(x / (y | 1), x % (y | 1), (long) x * y / 1000, (long) x << (y & 31));
    }

    static void conversions(int x, int y) {
        byte[] bytes = {(byte) (x & 255), (byte) (short) y};
        short[] shorts = {(short) (char) x, (byte) y};
        see((int) (long) x, (long) (double) x, (int) (float) x, (char) (byte) x, bytes[x & 1] & 255, shorts[y & 1] & 65_535);
    }

    static void conditions(int x, int y) {
        boolean less = x < y;
        see(less == false ? 3 : 5, !(less ^ true) ? x : y, x - y < 0 ? 1 : 0, x - y == 0 ? 1 : 0, x % 8 == 0 ? 1 : 0);
        see(x < 0 ? -x : x, x > y ? x : y, (long) x <= (long) y ? x + 1 : y, x >>> 8 == 0 ? 1 : 0, (x & 7) > 7 ? 1 : 0);
    }

    static void floating(double x, double y) {
        double[] results = {x * 2, x / 8, x + 0.0, 0.0 - x, -(-x), x - x, x < y ? x : y, !(x >= y) ? 1 : 2, x < 0 ? -x : x};
        for (double result : results) {
            see(Double.doubleToLongBits(result));
        }
        see(Float.floatToIntBits((float) Math.sqrt((float) x)));
    }

    static void types(Object object, int length) {
        Object known = length < 0 ? null : "known";
        see(known instanceof CharSequence ? 1 : 0, known instanceof Number ? 1 : 0, new long[length & 7].length);
        see(object != null && object.getClass() == Integer.class ? 1 : 0, object instanceof Comparable ? 1 : 0);
        Object[] numbers = new Number[1];
        try {
            numbers[0] = object;
            see("text".concat((String) object).length());
        } catch (RuntimeException thrown) {
            see(thrown.getClass().getName().hashCode());
        }
    }

    public static void main(String[] arguments) {
        for (String subject : new String[] {"arithmetic", "conversions", "conditions", "floating", "types"}) {
            hash = 0;
            for (int n = 0; n < 8000; n++) {
                int x = INTS[n % INTS.length];
                int y = INTS[n / INTS.length % INTS.length];
                switch (subject) {
                    case "arithmetic" -> arithmetic(x, y);
                    case "conversions" -> conversions(x, y);
                    case "conditions" -> conditions(x, y);
                    case "floating" -> floating(DOUBLES[n % 8], DOUBLES[n / 8 % 8]);
                    default -> types(OBJECTS[n % OBJECTS.length], x);
                }
            }
            System.out.println(subject + " " + hash);
        }
    }
}
