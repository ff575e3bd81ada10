package java.lang;

import dalvik.run.Define;

/** These need not match {@code StrictMath} to the last bit, and the system's are faster and more exact. */
final class Math_ {
    @Define public static native double exp(double exponent);

    @Define public static native double log(double number);

    @Define public static native double pow(double base, double exponent);
}
