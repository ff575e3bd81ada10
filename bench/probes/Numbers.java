import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;

/** `Math`, the boxes and big numbers. Each function has a loop of its own, to be inlined in. */
class Numbers extends Probes {
    private final double[] reals = random.doubles(256, 0.1, 20).toArray();
    private final long[] longs = random.longs(256).toArray();

    Numbers() {
        add("sin", n -> { double sum = 0; for (double x : reals) sum += Math.sin(x); return (long) sum; });
        add("tan", n -> { double sum = 0; for (double x : reals) sum += Math.tan(x); return (long) sum; });
        add("exp", n -> { double sum = 0; for (double x : reals) sum += Math.exp(x); return (long) sum; });
        add("log", n -> { double sum = 0; for (double x : reals) sum += Math.log(x); return (long) sum; });
        add("log10", n -> { double sum = 0; for (double x : reals) sum += Math.log10(x); return (long) sum; });
        add("pow", n -> { double sum = 0; for (double x : reals) sum += Math.pow(x, 1.7); return (long) sum; });
        add("atan2", n -> { double sum = 0; for (double x : reals) sum += Math.atan2(x, 3); return (long) sum; });
        add("tanh", n -> { double sum = 0; for (double x : reals) sum += Math.tanh(x); return (long) sum; });
        add("cbrt", n -> { double sum = 0; for (double x : reals) sum += Math.cbrt(x); return (long) sum; });
        add("remainder", n -> { double sum = 0; for (double x : reals) sum += x % 1.3; return (long) sum; });
        add("round", n -> { long sum = 0; for (double x : reals) sum += Math.round(x); return sum; });
        add("signum", n -> { double sum = 0; for (double x : reals) sum += Math.signum(x - 9); return (long) sum; });
        add("copySign", n -> { double sum = 0; for (double x : reals) sum += Math.copySign(x, x - 9); return (long) sum; });
        add("max of doubles", n -> { double most = 0; for (double x : reals) most = Math.max(most, x); return (long) most; });
        add("compare doubles", n -> { long sum = 0; for (double x : reals) sum += Double.compare(x, 9); return sum; });
        add("reverse bits", n -> { long sum = 0; for (long x : longs) sum += Long.reverse(x); return sum; });
        add("divideUnsigned", n -> { long sum = 0; for (long x : longs) sum += Long.divideUnsigned(x, n + 3); return sum; });
        add("compareUnsigned", n -> { long sum = 0; for (long x : longs) sum += Long.compareUnsigned(x, n); return sum; });
        add("floorMod", n -> { long sum = 0; for (long x : longs) sum += Math.floorMod(x, n + 3L); return sum; });
        add("negateExact", n -> { long sum = 0; for (long x : longs) sum += Math.negateExact(x); return sum; });
        add("isLetter", n -> { long sum = 0; for (long x : longs) sum += Character.isLetter((int) x & 127) ? 1 : 0; return sum; });

        BigInteger x = new BigInteger(2048, random), y = new BigInteger(1024, random).setBit(0);
        add("big multiply", n -> keep(x.multiply(y)).intValue());
        add("big square", n -> keep(x.multiply(x)).intValue());
        add("big divide", n -> keep(x.divide(y)).intValue());
        add("big shift left", n -> keep(x.shiftLeft(1 + (n & 15))).intValue());
        add("big shift right", n -> keep(x.shiftRight(1 + (n & 15))).intValue());
        add("big modPow", n -> keep(x.modPow(BigInteger.valueOf(65537), y)).intValue());
        add("big to string", n -> keep(x.toString()).length());
        add("decimal divide", n -> BigDecimal.valueOf(n + 1).divide(BigDecimal.valueOf(7), MathContext.DECIMAL128).scale());
    }
}
