package java.text;

import dalvik.run.Android;
import java.math.BigDecimal;
import java.text.Format.FieldDelegate;

/** ICU multiplies and rounds the digits that a double prints as, and not its binary value. */
class DecimalFormat_ {
    String fastFormat(double number) {
        return Android.ENABLED ? null : original$fastFormat(number);
    }

    StringBuffer format(double number, StringBuffer result, FieldDelegate delegate) {
        return Android.ENABLED && number != 0 && Double.isFinite(number)
                ? format(BigDecimal.valueOf(number), result, delegate)
                : original$format(number, result, delegate);
    }

    native StringBuffer format(BigDecimal number, StringBuffer result, FieldDelegate delegate);

    private native String original$fastFormat(double number);

    private native StringBuffer original$format(double number, StringBuffer result, FieldDelegate delegate);
}
