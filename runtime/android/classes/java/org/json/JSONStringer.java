package org.json;

import java.util.ArrayDeque;
import java.util.HexFormat;

/** Writes JSON a token at a time, and refuses tokens that come out of place. */
public class JSONStringer {
    private final StringBuilder text = new StringBuilder();

    /** The closing bracket of each object and array that is open. */
    private final ArrayDeque<Character> open = new ArrayDeque<>();

    /** Null for no line breaks. */
    private final String indent;

    private boolean justOpened;
    private boolean afterKey;

    public JSONStringer() {
        indent = null;
    }

    JSONStringer(int spaces) {
        indent = " ".repeat(spaces);
    }

    static String compact(Object value) {
        try {
            return new JSONStringer().write(value).toString();
        } catch (JSONException unwritable) {
            return null;
        }
    }

    public JSONStringer object() throws JSONException {
        return begin('{', '}');
    }

    public JSONStringer endObject() throws JSONException {
        return end('}');
    }

    public JSONStringer array() throws JSONException {
        return begin('[', ']');
    }

    public JSONStringer endArray() throws JSONException {
        return end(']');
    }

    public JSONStringer key(String name) throws JSONException {
        if (name == null) {
            throw new JSONException("Names must be non-null");
        }
        requireNesting(isIn('}') && !afterKey);
        startItem();
        quoted(text, name).append(indent == null ? ":" : ": ");
        afterKey = true;
        return this;
    }

    public JSONStringer value(Object value) throws JSONException {
        requireNesting(!open.isEmpty());
        return write(value);
    }

    public JSONStringer value(boolean value) throws JSONException {
        return value((Object) value);
    }

    public JSONStringer value(long value) throws JSONException {
        return value((Object) value);
    }

    public JSONStringer value(double value) throws JSONException {
        return value((Object) value);
    }

    /** Null if nothing has been written. */
    @Override
    public String toString() {
        return text.length() == 0 ? null : text.toString();
    }

    final JSONStringer write(Object value) throws JSONException {
        if (value instanceof JSONObject object) {
            object();
            for (String name : object.keySet()) {
                key(name).write(object.opt(name));
            }
            return endObject();
        }
        if (value instanceof JSONArray array) {
            array();
            for (int index = 0; index < array.length(); index++) {
                write(array.opt(index));
            }
            return endArray();
        }
        startValue();
        if (value instanceof Number number) {
            text.append(JSONObject.numberToString(number));
        } else if (value instanceof Boolean || JSONObject.NULL.equals(value)) {
            text.append(value);
        } else {
            quoted(text, value.toString());
        }
        return this;
    }

    static StringBuilder quoted(StringBuilder out, String value) {
        out.append('"');
        for (char unit : value.toCharArray()) {
            int escape = "\"\\/\t\b\n\r\f".indexOf(unit);
            if (escape >= 0) {
                out.append('\\').append("\"\\/tbnrf".charAt(escape));
            } else if (unit < ' ') {
                out.append("\\u").append(HexFormat.of().toHexDigits(unit));
            } else {
                out.append(unit);
            }
        }
        return out.append('"');
    }

    private JSONStringer begin(char opening, char closing) throws JSONException {
        startValue();
        text.append(opening);
        open.push(closing);
        justOpened = true;
        return this;
    }

    private JSONStringer end(char closing) throws JSONException {
        requireNesting(isIn(closing) && !afterKey);
        open.pop();
        if (!justOpened) {
            breakLine();
        }
        justOpened = false;
        text.append(closing);
        return this;
    }

    private void startValue() throws JSONException {
        if (isIn(']')) {
            startItem();
        } else {
            requireNesting(afterKey || text.length() == 0);
            afterKey = false;
        }
    }

    private void startItem() {
        if (!justOpened) {
            text.append(',');
        }
        justOpened = false;
        breakLine();
    }

    private void breakLine() {
        if (indent != null) {
            text.append('\n').append(indent.repeat(open.size()));
        }
    }

    private boolean isIn(char closing) {
        return !open.isEmpty() && open.peek() == closing;
    }

    private static void requireNesting(boolean holds) throws JSONException {
        if (!holds) {
            throw new JSONException("Nesting problem");
        }
    }
}
