package java.lang;

import jdk.internal.vm.annotation.Hidden;

/** What ART's own code does for {@code String}. It encodes char by char, with no regard for surrogates. */
final class AndroidText {
    private AndroidText() {}

    @Hidden
    static StringIndexOutOfBoundsException indexError(int length, int index) {
        return new StringIndexOutOfBoundsException("length=" + length + "; index=" + index);
    }

    @Hidden
    static StringIndexOutOfBoundsException regionError(int length, int start, int count) {
        return new StringIndexOutOfBoundsException("length=" + length + "; regionStart=" + start + "; regionLength=" + count);
    }

    static byte[] narrow(byte[] utf16, int highest) {
        byte[] bytes = new byte[StringUTF16.length(utf16)];
        for (int i = 0; i < bytes.length; i++) {
            char c = StringUTF16.getChar(utf16, i);
            bytes[i] = (byte) (c <= highest ? c : '?');
        }
        return bytes;
    }

    static byte[] bigEndian(byte[] utf16) {
        byte[] bytes = new byte[utf16.length];
        for (int i = 0; i < bytes.length; i += 2) {
            char c = StringUTF16.getChar(utf16, i / 2);
            bytes[i] = (byte) (c >> 8);
            bytes[i + 1] = (byte) c;
        }
        return bytes;
    }
}
