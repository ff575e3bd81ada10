import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;

/** Reads a count and that many pairs, and writes each function's result for each, in the order of tests.rs. */
public class StrictMathOracle {
    public static void main(String[] args) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(System.in));
        var out = new DataOutputStream(new BufferedOutputStream(System.out, 1 << 16));
        for (int left = in.readInt(); left > 0; left--) {
            double x = in.readDouble();
            double y = in.readDouble();
            double[] results = {
                StrictMath.sin(x), StrictMath.cos(x), StrictMath.tan(x), StrictMath.asin(x), StrictMath.acos(x),
                StrictMath.atan(x), StrictMath.log(x), StrictMath.log10(x), StrictMath.log1p(x),
                StrictMath.expm1(x), StrictMath.sinh(x), StrictMath.cosh(x), StrictMath.tanh(x),
                StrictMath.sqrt(x), StrictMath.atan2(x, y), StrictMath.IEEEremainder(x, y),
            };
            for (double result : results) {
                out.writeDouble(result);
            }
        }
        out.flush();
    }
}
