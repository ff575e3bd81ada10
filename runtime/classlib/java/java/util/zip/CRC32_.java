package java.util.zip;

class CRC32_ {
    /** One byte is a look-up, which the compiler can inline. */
    private static int update(int checksum, int b) {
        return Crc32Steps.BY_BYTE[(checksum ^ b) & 0xff] ^ checksum >>> 8;
    }
}
