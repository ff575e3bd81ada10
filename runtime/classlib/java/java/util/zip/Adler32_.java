package java.util.zip;

class Adler32_ {
    /** One byte is two sums, which the compiler can inline. */
    private static int update(int checksum, int b) {
        int modulus = 65521, low = (checksum & 0xffff) + (b & 0xff);
        low -= low >= modulus ? modulus : 0;
        int high = (checksum >>> 16) + low;
        return (high >= modulus ? high - modulus : high) << 16 | low;
    }
}
