package java.util;

final class Base64$Decoder_ {
    /** It may stop after any group, and is then called again. The last group may have padding, and MIME has lines. */
    private int decodeBlock(byte[] source, int from, int end, byte[] target, int to, boolean isForUrls, boolean isMime) {
        int length = Math.min(end - from - 4, Base64Groups.MOST) & -4;
        if (length >= Base64Groups.FEWEST && !isMime && Base64Groups.convert(false, isForUrls, source, from, length, target, to)) {
            return length / 4 * 3;
        }
        return original$decodeBlock(source, from, end, target, to, isForUrls, isMime);
    }

    private native int original$decodeBlock(byte[] source, int from, int end, byte[] target, int to, boolean isForUrls, boolean isMime);
}
