package java.util;

final class Base64$Encoder_ {
    private void encodeBlock(byte[] source, int from, int end, byte[] target, int to, boolean isForUrls) {
        for (int step; (step = Math.min(end - from, Base64Groups.MOST)) >= Base64Groups.FEWEST; from += step, to += step / 3 * 4) {
            if (!Base64Groups.convert(true, isForUrls, source, from, step, target, to)) {
                break;
            }
        }
        original$encodeBlock(source, from, end, target, to, isForUrls);
    }

    private native void original$encodeBlock(byte[] source, int from, int end, byte[] target, int to, boolean isForUrls);
}
