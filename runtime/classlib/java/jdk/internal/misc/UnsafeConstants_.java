package jdk.internal.misc;

/** The facts of Linux on x86-64. */
final class UnsafeConstants_ {
    static int ADDRESS_SIZE0;
    static int PAGE_SIZE;
    static boolean UNALIGNED_ACCESS;

    static {
        ADDRESS_SIZE0 = Long.BYTES;
        PAGE_SIZE = 4096;
        UNALIGNED_ACCESS = true;
    }
}
