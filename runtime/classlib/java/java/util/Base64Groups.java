package java.util;

/** Base64 over many groups at once. */
final class Base64Groups {
    /** For fewer bytes, the call costs more than it saves. */
    static final int FEWEST = 96;
    /** Whole groups in either direction. A collection waits for a call to end. */
    static final int MOST = 12 << 12;

    static native boolean convert(boolean encodes, boolean isForUrls, byte[] source, int from, int length, byte[] target, int to);
}
