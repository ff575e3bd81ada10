package android.util;

import java.math.BigInteger;
import java.util.List;
import java.util.Objects;

/** A fraction in lowest terms. One with a denominator of zero is infinite, or not a number. */
public final class Rational extends Number implements Comparable<Rational> {
    public static final Rational NaN = new Rational(0, 0);
    public static final Rational POSITIVE_INFINITY = new Rational(1, 0);
    public static final Rational NEGATIVE_INFINITY = new Rational(-1, 0);
    public static final Rational ZERO = new Rational(0, 1);

    private final int numerator;
    private final int denominator;

    public Rational(int numerator, int denominator) {
        int common = Math.max(BigInteger.valueOf(numerator).gcd(BigInteger.valueOf(denominator)).intValue(), 1);
        this.numerator = numerator / (denominator < 0 ? -common : common);
        this.denominator = Math.abs(denominator / common);
    }

    public static Rational parseRational(String text) {
        Objects.requireNonNull(text, "string must not be null");
        for (Rational special : List.of(NaN, POSITIVE_INFINITY, NEGATIVE_INFINITY)) {
            if (special.toString().equals(text)) {
                return special;
            }
        }
        int mark = text.indexOf(text.contains(":") ? ':' : '/');
        try {
            return new Rational(Integer.parseInt(text.substring(0, Math.max(mark, 0))),
                    Integer.parseInt(text.substring(mark + 1)));
        } catch (NumberFormatException malformed) {
            throw new NumberFormatException("Invalid Rational: \"" + text + "\"");
        }
    }

    public int getNumerator() {
        return numerator;
    }

    public int getDenominator() {
        return denominator;
    }

    public boolean isNaN() {
        return equals(NaN);
    }

    public boolean isInfinite() {
        return !isFinite() && !isNaN();
    }

    public boolean isFinite() {
        return denominator != 0;
    }

    public boolean isZero() {
        return equals(ZERO);
    }

    @Override
    public double doubleValue() {
        return (double) numerator / denominator;
    }

    @Override
    public float floatValue() {
        return (float) numerator / denominator;
    }

    @Override
    public int intValue() {
        return (int) doubleValue();
    }

    @Override
    public long longValue() {
        return (long) doubleValue();
    }

    @Override
    public int compareTo(Rational other) {
        if (!isFinite() || !other.isFinite()) {
            return Double.compare(doubleValue(), other.doubleValue());
        }
        return Long.compare((long) numerator * other.denominator, (long) other.numerator * denominator);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Rational it && numerator == it.numerator && denominator == it.denominator;
    }

    @Override
    public int hashCode() {
        return denominator ^ Integer.rotateLeft(numerator, 16);
    }

    @Override
    public String toString() {
        return isFinite() ? numerator + "/" + denominator : Double.toString(doubleValue());
    }
}
