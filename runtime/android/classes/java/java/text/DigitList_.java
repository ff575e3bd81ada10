package java.text;

import dalvik.run.Android;
import java.math.BigDecimal;
import java.math.RoundingMode;

final class DigitList_ {
    private RoundingMode roundingMode;

    /** The JDK takes a number far below the last place for 0, whichever way it was told to round. */
    final void set(boolean isNegative, BigDecimal magnitude, int digits, boolean isFixedPoint) {
        if (Android.ENABLED && isFixedPoint && magnitude.signum() != 0 && magnitude.scale() - magnitude.precision() > digits) {
            BigDecimal tiny = BigDecimal.valueOf(isNegative ? -1 : 1, digits + 1);
            magnitude = tiny.setScale(digits, roundingMode).abs();
        }
        original$set(isNegative, magnitude, digits, isFixedPoint);
    }

    private native void original$set(boolean isNegative, BigDecimal magnitude, int digits, boolean isFixedPoint);
}
