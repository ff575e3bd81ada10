package java.math;

abstract class BigInteger_ {
    /** It may use more threads, but need not. */
    public BigInteger parallelMultiply(BigInteger other) {
        return multiply(other);
    }

    public abstract BigInteger multiply(BigInteger other);
}
