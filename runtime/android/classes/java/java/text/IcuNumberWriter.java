package java.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.Format.FieldDelegate;
import java.text.NumberFormat.Field;

/** Writes one finite number as ICU does, for a pattern that is beyond the JDK. */
final class IcuNumberWriter {
    /** A greater maximum of integer digits does not ask for engineering notation. */
    private static final int LONGEST_STEP = 8;

    private final DecimalFormat format;
    private final DecimalFormatSymbols symbols;
    private final IcuNumberPattern pattern;
    private final StringBuffer out;
    private final FieldDelegate delegate;

    /** The digits on each side of the point, in ASCII. */
    private String integer, fraction;
    private int exponent;

    IcuNumberWriter(DecimalFormat format, IcuNumberPattern pattern, StringBuffer out, FieldDelegate delegate) {
        this.format = format;
        this.pattern = pattern;
        this.out = out;
        this.delegate = delegate;
        symbols = format.getDecimalFormatSymbols();
    }

    StringBuffer write(BigDecimal number, boolean isNegative) {
        round(number.multiply(BigDecimal.valueOf(format.getMultiplier())));
        isNegative ^= format.getMultiplier() < 0;
        String prefix = isNegative ? format.getNegativePrefix() : format.getPositivePrefix();
        String suffix = isNegative ? format.getNegativeSuffix() : format.getPositiveSuffix();
        if (pattern.hasCurrencyBefore && !integer.isEmpty() && !prefix.isEmpty() && needsSpace(prefix.charAt(prefix.length() - 1))) {
            prefix += '\u00a0';
        }
        if (pattern.hasCurrencyAfter && !suffix.isEmpty() && needsSpace(suffix.charAt(0))) {
            suffix = '\u00a0' + suffix;
        }
        String whole = grouped(localized(integer)), point = point(), power = pattern.exponentDigits > 0 ? power() : "";
        int length = prefix.length() + whole.length() + point.length() + fraction.length() + power.length() + suffix.length();
        String filler = String.valueOf(pattern.padding).repeat(Math.max(pattern.width - length, 0));
        out.append(filler(0, filler)).append(prefix).append(filler(1, filler));
        append(NumberFormat.INTEGER_FIELD, Field.INTEGER, whole);
        out.append(point);
        append(NumberFormat.FRACTION_FIELD, Field.FRACTION, localized(fraction));
        return out.append(power).append(filler(2, filler)).append(suffix).append(filler(3, filler));
    }

    private String filler(int place, String filler) {
        return pattern.paddingPlace == place ? filler : "";
    }

    private void append(int id, Field field, String text) {
        int start = out.length();
        delegate.formatted(id, field, field, start, out.append(text).length(), out);
    }

    /** A currency's code is kept apart from the digits, but not its sign. */
    private static boolean needsSpace(char edge) {
        return Character.isLetter(edge) || edge == '.';
    }

    private void round(BigDecimal number) {
        int leastInteger = format.getMinimumIntegerDigits(), leastFraction = format.getMinimumFractionDigits();
        int fewest = pattern.fewestSignificant, most = pattern.mostSignificant;
        if (pattern.exponentDigits > 0) {
            int mostInteger = format.getMaximumIntegerDigits(), mostFraction = format.getMaximumFractionDigits();
            mostInteger = fewest > 0 || mostInteger > LONGEST_STEP ? leastInteger : mostInteger;
            if (fewest == 0) {
                // 0 is no limit. A pattern that demands no digit still gets one before the point.
                most = leastInteger + mostFraction;
                most += most > 0 && leastInteger + leastFraction == 0 ? 1 : 0;
                leastInteger = mostInteger > leastInteger ? Math.min(leastInteger, 1) : leastInteger;
                fewest = Math.max(leastInteger + leastFraction, 1);
            }
            number = number.round(new MathContext(most, format.getRoundingMode()));
            int magnitude = number.signum() == 0 ? 0 : number.precision() - number.scale() - 1;
            int shown = mostInteger <= 1 ? 1 : mostInteger == leastInteger ? mostInteger : Math.floorMod(magnitude, mostInteger) + 1;
            exponent = number.signum() == 0 ? 0 : magnitude - shown + 1;
            number = number.scaleByPowerOfTen(-exponent);
            leastInteger = Math.max(leastInteger, 1);
        } else if (fewest > 0) {
            number = number.round(new MathContext(most, format.getRoundingMode()));
            leastInteger = 1;
        } else if (pattern.increment != null) {
            number = number.divide(pattern.increment, 0, format.getRoundingMode()).multiply(pattern.increment);
        } else if (number.scale() > format.getMaximumFractionDigits()) {
            number = number.setScale(format.getMaximumFractionDigits(), format.getRoundingMode());
        }
        number = number.abs().stripTrailingZeros();
        if (fewest > 0) {
            leastFraction = fewest - (number.signum() == 0 ? leastInteger : number.precision() - number.scale());
        }
        split(number.setScale(Math.max(0, Math.max(number.scale(), leastFraction))).toPlainString(), leastInteger);
    }

    private void split(String digits, int leastInteger) {
        int point = digits.contains(".") ? digits.indexOf('.') : digits.length();
        fraction = digits.substring(Math.min(point + 1, digits.length()));
        integer = digits.startsWith("0") && !fraction.isEmpty() ? "" : digits.substring(0, point);
        if (pattern.exponentDigits == 0 && integer.length() > format.getMaximumIntegerDigits()) {
            integer = integer.substring(integer.length() - format.getMaximumIntegerDigits());
        }
        integer = "0".repeat(Math.max(leastInteger - integer.length(), 0)) + integer;
    }

    private boolean isMoney() {
        return pattern.forJdk.indexOf('\u00a4') >= 0;
    }

    private String point() {
        boolean isShown = !fraction.isEmpty() || format.isDecimalSeparatorAlwaysShown();
        return !isShown ? "" : String.valueOf(isMoney() ? symbols.getMonetaryDecimalSeparator() : symbols.getDecimalSeparator());
    }

    private String grouped(String digits) {
        int first = format.isGroupingUsed() ? format.getGroupingSize() : 0;
        int later = pattern.laterGroupSize > 0 ? pattern.laterGroupSize : first;
        StringBuilder text = new StringBuilder(digits);
        for (int place = digits.length() - first; first > 0 && place > 0; place -= later) {
            text.insert(place, isMoney() ? symbols.getMonetaryGroupingSeparator() : symbols.getGroupingSeparator());
        }
        return text.toString();
    }

    private String power() {
        String digits = Integer.toString(Math.abs(exponent));
        String sign = exponent < 0 ? String.valueOf(symbols.getMinusSign()) : pattern.showsExponentSign ? "+" : "";
        String zeros = "0".repeat(Math.max(pattern.exponentDigits - digits.length(), 0));
        return symbols.getExponentSeparator() + sign + localized(zeros + digits);
    }

    private String localized(String digits) {
        char[] local = digits.toCharArray();
        for (int i = 0; i < local.length; i++) {
            local[i] += symbols.getZeroDigit() - '0';
        }
        return new String(local);
    }
}
