package java.lang;

import dalvik.run.Android;
import java.nio.charset.Charset;
import java.util.regex.Pattern;
import java.util.regex.Pattern_;
import jdk.internal.util.ArraysSupport;
import jdk.internal.vm.annotation.Hidden;

final class String_ {
    public boolean startsWith(String prefix, int from) {
        return prefix.length() < 16 ? original$startsWith(prefix, from) : regionMatches(from, prefix, 0, prefix.length());
    }

    /** A long region is compared as bytes, if both strings have one encoding. */
    public boolean regionMatches(int from, String other, int otherFrom, int length) {
        String self = (String) (Object) this;
        byte coder = self.coder();
        if (length < 16 || coder != other.coder() || (from | otherFrom) < 0
                || from > self.length() - length || otherFrom > other.length() - length) {
            return original$regionMatches(from, other, otherFrom, length);
        }
        return ArraysSupport.mismatch(self.value(), from << coder, other.value(), otherFrom << coder, length << coder) < 0;
    }

    private native boolean original$startsWith(String prefix, int from);

    private native boolean original$regionMatches(int from, String other, int otherFrom, int length);

    public int indexOf(int character, int from, int to) {
        String self = (String) (Object) this;
        String.checkBoundsBeginEnd(from, to, self.length());
        if (!Character.isBmpCodePoint(character)) {
            return Character.isValidCodePoint(character) ? indexOf(Character.toString(character), from, to) : -1;
        }
        for (int i = from; i < to; i++) {
            if (self.charAt(i) == character) {
                return i;
            }
        }
        return -1;
    }

    public int indexOf(String text, int from, int to) {
        String self = (String) (Object) this;
        String.checkBoundsBeginEnd(from, to, self.length());
        return String.indexOf(self.value(), self.coder(), to, text, from);
    }

    public String[] splitWithDelimiters(String regex, int limit) {
        return ((Pattern_) (Object) Pattern.compile(regex)).splitWithDelimiters((String) (Object) this, limit);
    }

    public String substring(int start) {
        String self = (String) (Object) this;
        int length = self.length();
        if ((start < 0 || start > length) && Android.ENABLED) {
            throw AndroidText.indexError(length, start);
        }
        return self.substring(start, length);
    }

    static void checkIndex(int index, int length) {
        if (index < 0 || index >= length) {
            throw placeError("index ", index, length);
        }
    }

    static void checkOffset(int offset, int length) {
        if (offset < 0 || offset > length) {
            throw placeError("offset ", offset, length);
        }
    }

    @Hidden
    private static StringIndexOutOfBoundsException placeError(String kind, int place, int length) {
        return new StringIndexOutOfBoundsException(kind + place + (Android.ENABLED ? ",length " : ", length ") + length);
    }

    static void checkBoundsOffCount(int offset, int count, int length) {
        if ((offset | count) < 0 || count > length - offset) {
            if (Android.ENABLED) {
                throw AndroidText.regionError(length, offset, count);
            }
            original$checkBoundsOffCount(offset, count, length);
        }
    }

    private static byte[] encode8859_1(byte coder, byte[] value) {
        return coder == String.UTF16 && Android.ENABLED ? AndroidText.narrow(value, 0xff) : encode8859_1(coder, value, true);
    }

    private static byte[] encodeASCII(byte coder, byte[] value) {
        return coder == String.UTF16 && Android.ENABLED ? AndroidText.narrow(value, 0x7f) : original$encodeASCII(coder, value);
    }

    private static byte[] encodeWithEncoder(Charset charset, byte coder, byte[] value, boolean replaces) {
        return Android.ENABLED && coder == String.UTF16 && replaces && charset.name().equals("UTF-16BE")
                ? AndroidText.bigEndian(value)
                : original$encodeWithEncoder(charset, coder, value, replaces);
    }

    private static boolean isMalformed3(int first, int second, int third) {
        return isMalformed3_2(first, second) || (third & 0xc0) != 0x80;
    }

    private static boolean isMalformed3_2(int first, int second) {
        // On Android no surrogate starts a sequence, so each of its bytes is replaced.
        int banned = first == (byte) 0xe0 ? 0x80 : first == (byte) 0xed && Android.ENABLED ? 0xa0 : -1;
        return (second & 0xc0) != 0x80 || (second & 0xe0) == banned;
    }

    private static int malformed3(byte[] bytes, int start) {
        return isMalformed3_2(bytes[start], bytes[start + 1]) ? 1 : 2;
    }

    private static native byte[] encode8859_1(byte coder, byte[] value, boolean replaces);

    private static native void original$checkBoundsOffCount(int offset, int count, int length);

    private static native byte[] original$encodeASCII(byte coder, byte[] value);

    private static native byte[] original$encodeWithEncoder(Charset charset, byte coder, byte[] value, boolean replaces);
}
