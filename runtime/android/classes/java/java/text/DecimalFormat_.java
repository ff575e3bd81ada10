package java.text;

import dalvik.run.Android;
import dalvik.run.Define;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.Format.FieldDelegate;

/** ICU multiplies and rounds the digits that a double prints as, and not its binary value. */
class DecimalFormat_ {
    /** In Android mode, if the pattern means more to ICU than to the JDK. */
    @Define private transient IcuNumberPattern icu;

    private void applyPattern(String pattern, boolean isLocalized) {
        IcuNumberPattern parsed = Android.ENABLED && !isLocalized ? new IcuNumberPattern(pattern) : null;
        original$applyPattern(parsed != null ? parsed.forJdk : pattern, isLocalized);
        icu = parsed != null && parsed.isBeyondJdk() ? parsed : null;
    }

    String fastFormat(double number) {
        return Android.ENABLED ? null : original$fastFormat(number);
    }

    StringBuffer format(double number, StringBuffer result, FieldDelegate delegate) {
        if (!Android.ENABLED || !Double.isFinite(number) || number == 0 && icu == null) {
            return original$format(number, result, delegate);
        }
        BigDecimal digits = BigDecimal.valueOf(number);
        return icu == null ? format(digits, result, delegate) : asIcu(digits, Math.copySign(1, number) < 0, result, delegate);
    }

    StringBuffer format(long number, StringBuffer result, FieldDelegate delegate) {
        return icu == null ? original$format(number, result, delegate) : format(BigDecimal.valueOf(number), result, delegate);
    }

    StringBuffer format(BigInteger number, StringBuffer result, FieldDelegate delegate, boolean isLong) {
        return icu == null ? original$format(number, result, delegate, isLong) : format(new BigDecimal(number), result, delegate);
    }

    StringBuffer format(BigDecimal number, StringBuffer result, FieldDelegate delegate) {
        return icu == null ? original$format(number, result, delegate) : asIcu(number, number.signum() < 0, result, delegate);
    }

    private StringBuffer asIcu(BigDecimal number, boolean isNegative, StringBuffer result, FieldDelegate delegate) {
        return new IcuNumberWriter((DecimalFormat) (Object) this, icu, result, delegate).write(number, isNegative);
    }

    private native void original$applyPattern(String pattern, boolean isLocalized);

    private native String original$fastFormat(double number);

    private native StringBuffer original$format(double number, StringBuffer result, FieldDelegate delegate);

    private native StringBuffer original$format(long number, StringBuffer result, FieldDelegate delegate);

    private native StringBuffer original$format(BigInteger number, StringBuffer result, FieldDelegate delegate, boolean isLong);

    private native StringBuffer original$format(BigDecimal number, StringBuffer result, FieldDelegate delegate);
}
