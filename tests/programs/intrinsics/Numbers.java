import java.math.BigInteger;
import java.util.Arrays;
import java.util.Objects;
import java.util.Random;

/** `Math`, bit operations, division by constants, and `BigInteger`. */
public class Numbers {
    static final double[] DOUBLES = {0.0, -0.0, 0.5, -0.5, 2.5, -3.5, 1e300, Double.NaN, Double.NEGATIVE_INFINITY, 4.9e-324};
    static final long[] EDGES = {Long.MIN_VALUE, Long.MAX_VALUE, Integer.MIN_VALUE, Integer.MAX_VALUE, -1, 1L << 32};

    static long wide(int n) {
        return n < 0 ? EDGES[-n % 6] : (n - 700) * 0x1234_5677L;
    }

    static int narrow(int n) {
        return n < 0 ? (int) wide(n) : n * 37 - 20_000;
    }

    static BigInteger big(int n, int salt) {
        return new BigInteger(1 + (Math.abs(n) * salt) % 400, new Random(n + salt)).add(BigInteger.ONE);
    }

    public static void main(String[] arguments) {
        check("floating", n -> {
            double x = DOUBLES[Math.abs(n) % 10];
            double y = DOUBLES[Math.abs(n) / 10 % 10];
            return new double[] {
                Math.abs(x), Math.min(x, y), Math.max((float) x, (float) y), Math.floor(x), Math.ceil(x), Math.rint(x),
                Math.sqrt(x), Math.fma(x, y, 0.1), Math.pow(x, 2), x / 4, Double.doubleToLongBits(x * y), x < y ? x : y,
                Float.floatToIntBits((float) (x - y)), StrictMath.sin(x),
            };
        });
        check("bits", n -> new long[] {
            Long.bitCount(wide(n)), Long.numberOfLeadingZeros(wide(n)), Integer.numberOfTrailingZeros(narrow(n)),
            Long.reverseBytes(wide(n)), Short.reverseBytes((short) narrow(n)), Character.reverseBytes((char) narrow(n)),
            Long.rotateLeft(wide(n), n), Integer.rotateRight(narrow(n), n), Math.multiplyHigh(wide(n), wide(n - 1)),
            Long.compare(wide(n), -1), Integer.compare(narrow(n), 17),
        });
        check("division", n -> new long[] {
            narrow(n) / 7, narrow(n) % -10, narrow(n) / 16, wide(n) / 1000, wide(n) % 7, wide(n) / -2,
            Math.floorDiv(narrow(n), 7), Math.floorDiv(wide(n), 8), Math.floorMod(narrow(n), 10), Math.floorMod(wide(n), 9),
        });
        check("addExact", n -> Math.addExact(narrow(n), narrow(n - 2)));
        check("addExact of longs", n -> Math.addExact(wide(n), wide(n - 2)));
        check("subtractExact", n -> Math.subtractExact(wide(n), wide(n - 1)));
        check("multiplyExact", n -> Math.multiplyExact(narrow(n), 3) + Math.multiplyExact(wide(n), n));
        check("checkIndex", n -> Objects.checkIndex(n % 2 == 0 ? n : 1, n + 5));
        check("sums", n -> {
            BigInteger ones = BigInteger.ONE.shiftLeft(Math.abs(n) % 8 * 32).subtract(BigInteger.ONE);
            return new Object[] {big(n, 3).add(big(n, 7)), big(n, 5).subtract(big(n, 3)), ones.add(big(n, 1))};
        });
        check("short quotients", n -> big(n, 7).divideAndRemainder(BigInteger.valueOf(-n * 2_863_311L >>> n % 32 + 32)));
        check("products", n -> big(n, 3).multiply(big(n, 7)).pow(4).toByteArray());
        check("quotients", n -> big(n, 3).shiftLeft(150).divideAndRemainder(big(n, 11)));
        check("powers", n -> big(n, 5).modPow(BigInteger.valueOf(Math.abs(n) % 20), big(n, 13).setBit(0)));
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
