package java.util.regex;

/** Reads a pattern of ICU's dialect a character at a time, less its comments and with its simple escapes undone. */
final class IcuScanner {
    static final int END = -1;

    /** Set in a character that stands for itself, so that it equals none of the syntax's. */
    static final int QUOTED = 1 << 24;

    static final String SYNTAX = "Syntax error in regexp pattern";
    static final String BAD_ESCAPE = "Unrecognized backslash escape sequence in pattern";
    static final String BAD_PROPERTY = "Incorrect Unicode property";

    private final String pattern;

    /** Those of {@link Pattern} that hold at this place. */
    int flags;

    int current;

    private int index;

    /** How far the pattern has been looked at, which is where an error is said to be. */
    private int seen;

    /** ICU counts the letter of each escape that it undoes twice. */
    private int miscount;

    private boolean isQuoting, followsBackslash;

    IcuScanner(String pattern, int flags) {
        this.pattern = pattern;
        this.flags = flags;
    }

    /** A scanner at the same place, for looking ahead. */
    IcuScanner fork() {
        IcuScanner copy = new IcuScanner(pattern, flags);
        copy.current = current;
        copy.index = index;
        copy.seen = seen;
        copy.miscount = miscount;
        copy.isQuoting = isQuoting;
        copy.followsBackslash = followsBackslash;
        return copy;
    }

    boolean has(int flag) {
        return (flags & flag) != 0;
    }

    /** The current character, whatever it means. */
    int literal() {
        return current == END ? END : current & ~QUOTED;
    }

    boolean isLetter() {
        return current >= 'a' && current <= 'z' || current >= 'A' && current <= 'Z';
    }

    boolean isDigit() {
        return current >= '0' && current <= '9';
    }

    boolean take(int expected) {
        if (current != expected) {
            return false;
        }
        advance();
        return true;
    }

    void advance() {
        advance(true);
    }

    /** After {@code (?}, a {@code #} starts no line comment. */
    void advance(boolean allowsComment) {
        while (true) {
            int next = read();
            if (isQuoting) {
                if (next != END && (next != '\\' || peek() != 'E')) {
                    current = next | QUOTED;
                    return;
                }
                isQuoting = false;
                read();
            } else if (followsBackslash) {
                followsBackslash = false;
                current = next;
                return;
            } else if (has(Pattern.COMMENTS) && next == '#' && allowsComment) {
                while (next != END && !endsLine(next)) {
                    next = read();
                }
            } else if (next == '\\' && peek() == 'Q') {
                isQuoting = true;
                read();
            } else if (!has(Pattern.COMMENTS) || !isSpace(next)) {
                current = next == '\\' ? escape() : next;
                return;
            }
        }
    }

    /** The digit that directly follows the current character, or -1. */
    int takeAdjacentDigit() {
        return peek() >= '0' && peek() <= '9' ? read() - '0' : -1;
    }

    /** The text in the braces after {@code \p} or {@code \N}, whose letter is current. The closing brace then is. */
    String braced() {
        advance();
        if (literal() != '{') {
            throw error(BAD_PROPERTY);
        }
        StringBuilder text = new StringBuilder();
        for (advance(); literal() != '}'; advance()) {
            if (current == END) {
                throw error(BAD_PROPERTY);
            }
            text.appendCodePoint(literal());
        }
        return text.toString();
    }

    /** Reads the rest of <code>\N{name}</code>. */
    int namedCharacter() {
        String name = braced();
        int named;
        try {
            named = Character.codePointOf(name);
        } catch (IllegalArgumentException unknown) {
            throw error(BAD_PROPERTY);
        }
        advance();
        return named;
    }

    PatternSyntaxException error(String description) {
        int lineStart = seen;
        while (lineStart > 0 && !endsLine(pattern.charAt(lineStart - 1))) {
            lineStart--;
        }
        return new PatternSyntaxException(description, pattern, pattern.codePointCount(lineStart, seen) + miscount);
    }

    /** What follows a backslash, if that is one character; otherwise the backslash, and the parser goes on. */
    private int escape() {
        int letter = peek();
        if (letter == '0') {
            read();
            return octal() | QUOTED;
        }
        if (letter == END || "acefnrtuUx".indexOf(letter) < 0) {
            followsBackslash = true;
            return '\\';
        }
        read();
        int value = switch (letter) {
            case 'c' -> index < pattern.length() ? read() & 0x1f : letter;
            case 'u' -> withLowSurrogate(hex(4, 4));
            case 'U' -> withLowSurrogate(hex(8, 8));
            case 'x' -> withLowSurrogate(pattern.startsWith("{", index) ? bracedHex() : hex(1, 2));
            default -> "\007\033\f\n\r\t".charAt("aefnrt".indexOf(letter));
        };
        seen = index;
        miscount++;
        return value | QUOTED;
    }

    private int octal() {
        int value = 0, digits = 0;
        while (digits < 3 && peek() >= '0' && peek() <= '7' && value < 040) {
            value = value * 8 + read() - '0';
            digits++;
        }
        if (digits == 0) {
            throw error(BAD_ESCAPE);
        }
        return value;
    }

    private int bracedHex() {
        index++;
        int value = hex(1, 8);
        if (!pattern.startsWith("}", index++)) {
            throw error(BAD_ESCAPE);
        }
        return value;
    }

    private int hex(int fewest, int most) {
        int value = 0, digits = 0;
        for (; digits < most && index < pattern.length() && ASCII.isHexDigit(pattern.charAt(index)); digits++) {
            value = value << 4 | Character.digit(pattern.charAt(index++), 16);
        }
        if (digits < fewest || !Character.isValidCodePoint(value)) {
            throw error(BAD_ESCAPE);
        }
        return value;
    }

    /** An escaped high surrogate joins a low one that follows, escaped or not. */
    private int withLowSurrogate(int value) {
        if (value < Character.MIN_HIGH_SURROGATE || value > Character.MAX_HIGH_SURROGATE) {
            return value;
        }
        int before = index;
        int low = END;
        if (pattern.startsWith("\\u", index)) {
            index += 2;
            low = hex(4, 4);
        } else if (pattern.startsWith("\\x{", index)) {
            index += 2;
            low = bracedHex();
        } else if (index < pattern.length()) {
            low = pattern.charAt(index++);
        }
        if (low >= Character.MIN_LOW_SURROGATE && low <= Character.MAX_LOW_SURROGATE) {
            return Character.toCodePoint((char) value, (char) low);
        }
        index = before;
        return value;
    }

    private int peek() {
        if (index >= pattern.length()) {
            return END;
        }
        int next = pattern.codePointAt(index);
        seen = index + Character.charCount(next);
        return next;
    }

    private int read() {
        int next = peek();
        if (next != END) {
            index = seen;
            miscount = endsLine(next) ? 0 : miscount;
        }
        return next;
    }

    private static boolean endsLine(int c) {
        return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028;
    }

    private static boolean isSpace(int c) {
        return c == ' ' || c >= '\t' && c <= '\r' || c == 0x85 || c == 0x200e || c == 0x200f || c == 0x2028 || c == 0x2029;
    }
}
