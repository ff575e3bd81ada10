package java.lang;

import java.util.regex.Pattern;
import java.util.regex.Pattern_;

final class String_ {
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
