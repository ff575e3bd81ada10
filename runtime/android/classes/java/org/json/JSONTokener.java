package org.json;

/**
 * Reads JSON as leniently as Android does: with comments, single quotes or none, octal and hexadecimal numbers,
 * {@code =} or {@code =>} after a name, {@code ;} between items, and elements left out of arrays.
 */
public class JSONTokener {
    private static final String ENDS_A_WORD = "{}[]/\\:,=;# \t\f";

    private final String text;
    private int position;

    public JSONTokener(String text) {
        this.text = text != null && text.startsWith("\ufeff") ? text.substring(1) : text;
    }

    public Object nextValue() throws JSONException {
        skipBlanks();
        if (!more()) {
            throw syntaxError("End of input");
        } else if (take("{")) {
            return object();
        } else if (take("[")) {
            return array();
        }
        return isAt("\"'") ? nextString(next()) : word();
    }

    private JSONObject object() throws JSONException {
        JSONObject object = new JSONObject();
        if (take("}")) {
            return object;
        }
        do {
            Object name = nextValue();
            if (!(name instanceof String)) {
                throw syntaxError("Names must be strings, but " + name + " is of type " + name.getClass().getName());
            }
            if (!take(":=")) {
                throw unexpected("Expected ':' after " + name);
            }
            position += isAt(">") ? 1 : 0;
            object.put((String) name, nextValue());
        } while (take(",;"));
        if (!take("}")) {
            throw unexpected("Unterminated object");
        }
        return object;
    }

    private JSONArray array() throws JSONException {
        JSONArray array = new JSONArray();
        if (take("]")) {
            return array;
        }
        do {
            skipBlanks();
            array.put(!more() || isAt(",;]") ? null : nextValue());
        } while (take(",;"));
        if (!take("]")) {
            throw unexpected("Unterminated array");
        }
        return array;
    }

    /** Android places such an error after the character that it did not expect. */
    private JSONException unexpected(String message) {
        next();
        return syntaxError(message);
    }

    /** A keyword, a number, or a string with no quotes. */
    private Object word() throws JSONException {
        String word = readUntil(ENDS_A_WORD);
        if (word.isEmpty()) {
            throw syntaxError("Expected literal value");
        } else if (word.equalsIgnoreCase("null")) {
            return JSONObject.NULL;
        }
        Object value = Coercion.toBoolean(word);
        if (value == null && word.indexOf('.') < 0) {
            value = wholeNumber(word);
        }
        if (value == null) {
            value = Coercion.toNumber(word);
        }
        return value != null ? value : word;
    }

    private static Number wholeNumber(String word) {
        int radix = word.regionMatches(true, 0, "0x", 0, 2) ? 16 : word.startsWith("0") && word.length() > 1 ? 8 : 10;
        try {
            long number = Long.parseLong(word.substring(radix == 16 ? 2 : radix == 8 ? 1 : 0), radix);
            return number == (int) number ? (Number) (int) number : (Number) number;
        } catch (NumberFormatException notWhole) {
            return null;
        }
    }

    /** Reads up to and past the closing quote. */
    public String nextString(char quote) throws JSONException {
        StringBuilder string = new StringBuilder();
        while (more()) {
            char unit = next();
            if (unit == quote) {
                return string.toString();
            }
            string.append(unit == '\\' ? escaped() : unit);
        }
        throw syntaxError("Unterminated string");
    }

    private char escaped() throws JSONException {
        boolean isCutShort = !more();
        char letter = next();
        if (isCutShort || letter == 'u' && text.length() - position < 4) {
            throw syntaxError("Unterminated escape sequence");
        }
        if (letter != 'u') {
            int known = "tbnrf".indexOf(letter);
            return known < 0 ? letter : "\t\b\n\r\f".charAt(known);
        }
        String digits = next(4);
        try {
            return (char) Integer.parseInt(digits, 16);
        } catch (NumberFormatException notHexadecimal) {
            throw syntaxError("Invalid escape sequence: " + digits);
        }
    }

    private void skipBlanks() throws JSONException {
        while (more()) {
            if (isAt(" \t\n\r")) {
                position++;
            } else if (isAt("#") || text.startsWith("//", position)) {
                readUntil("");
            } else if (text.startsWith("/*", position)) {
                position += 2;
                int end = text.indexOf("*/", position);
                if (end < 0) {
                    throw syntaxError("Unterminated comment");
                }
                position = end + 2;
            } else {
                return;
            }
        }
    }

    private boolean isAt(String choices) {
        return more() && choices.indexOf(text.charAt(position)) >= 0;
    }

    /** Passes blanks, and then one of these characters if it is next. */
    private boolean take(String choices) throws JSONException {
        skipBlanks();
        boolean found = isAt(choices);
        position += found ? 1 : 0;
        return found;
    }

    /** It also stops at the end of the line. */
    private String readUntil(String stops) {
        int start = position;
        while (more() && !isAt(stops) && !isAt("\r\n")) {
            position++;
        }
        return text.substring(start, position);
    }

    public boolean more() {
        return position < text.length();
    }

    /** NUL at the end. */
    public char next() {
        return more() ? text.charAt(position++) : '\0';
    }

    public char next(char expected) throws JSONException {
        char found = next();
        if (found != expected) {
            throw syntaxError("Expected " + expected + " but was " + found);
        }
        return found;
    }

    public String next(int length) throws JSONException {
        if (length > text.length() - position) {
            throw syntaxError(length + " is out of bounds");
        }
        return text.substring(position, position += length);
    }

    public char nextClean() throws JSONException {
        skipBlanks();
        return next();
    }

    public String nextTo(String stops) {
        return readUntil(stops).trim();
    }

    public String nextTo(char stop) {
        return nextTo(String.valueOf(stop));
    }

    public void skipPast(String mark) {
        int found = text.indexOf(mark, position);
        position = found < 0 ? text.length() : found + mark.length();
    }

    /** Returns NUL, and stays where it is, if the character does not come. */
    public char skipTo(char mark) {
        int found = text.indexOf(mark, position);
        position = Math.max(position, found);
        return found < 0 ? '\0' : mark;
    }

    public void back() {
        position = Math.max(0, position - 1);
    }

    public static int dehexchar(char digit) {
        return digit < 0x80 ? Character.digit(digit, 16) : -1;
    }

    public JSONException syntaxError(String message) {
        return new JSONException(message + this);
    }

    @Override
    public String toString() {
        return " at character " + position + " of " + text;
    }
}
