package java.lang;

import java.util.regex.Pattern;
import java.util.regex.Pattern_;
import jdk.internal.util.ArraysSupport;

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
}
