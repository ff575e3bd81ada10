package android.util;

import java.util.Objects;

/** Both ends are inside it. */
public final class Range<T extends Comparable<? super T>> {
    private final T lower;
    private final T upper;

    public Range(T lower, T upper) {
        this.lower = Objects.requireNonNull(lower, "lower must not be null");
        this.upper = Objects.requireNonNull(upper, "upper must not be null");
        if (lower.compareTo(upper) > 0) {
            throw new IllegalArgumentException("lower must be less than or equal to upper");
        }
    }

    public static <T extends Comparable<? super T>> Range<T> create(T lower, T upper) {
        return new Range<>(lower, upper);
    }

    public T getLower() {
        return lower;
    }

    public T getUpper() {
        return upper;
    }

    private T min(T a, T b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    private T max(T a, T b) {
        return a.compareTo(b) >= 0 ? a : b;
    }

    public boolean contains(T value) {
        return clamp(value).compareTo(value) == 0;
    }

    public boolean contains(Range<T> other) {
        return contains(other.lower) && contains(other.upper);
    }

    public T clamp(T value) {
        return min(max(Objects.requireNonNull(value, "value must not be null"), lower), upper);
    }

    public Range<T> intersect(Range<T> other) {
        return intersect(other.lower, other.upper);
    }

    public Range<T> intersect(T from, T to) {
        return create(max(lower, from), min(upper, to));
    }

    public Range<T> extend(Range<T> other) {
        return extend(other.lower, other.upper);
    }

    public Range<T> extend(T from, T to) {
        return create(min(lower, from), max(upper, to));
    }

    public Range<T> extend(T value) {
        return extend(value, value);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Range<?> range && lower.equals(range.lower) && upper.equals(range.upper);
    }

    @Override
    public int hashCode() {
        return 31 * (31 ^ lower.hashCode()) ^ upper.hashCode();
    }

    @Override
    public String toString() {
        return "[" + lower + ", " + upper + "]";
    }
}
