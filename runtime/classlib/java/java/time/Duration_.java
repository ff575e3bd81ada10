package java.time;

final class Duration_ {
    public boolean isPositive() {
        return !isNegative() && !isZero();
    }

    public native boolean isNegative();

    public native boolean isZero();
}
