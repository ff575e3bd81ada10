package android.util;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;

public final class JsonWriter implements Closeable {
    private final Writer out;
    private final List<JsonScope> scopes = new ArrayList<>(List.of(JsonScope.EMPTY_DOCUMENT));
    private String indent = "";
    private boolean isLenient;

    public JsonWriter(Writer out) {
        this.out = Objects.requireNonNull(out, "out == null");
    }

    public void setIndent(String indent) {
        this.indent = Objects.requireNonNull(indent);
    }

    public void setLenient(boolean isLenient) {
        this.isLenient = isLenient;
    }

    public boolean isLenient() {
        return isLenient;
    }

    private JsonScope scope() {
        return scopes.get(scopes.size() - 1);
    }

    private IllegalStateException misplaced() {
        return new IllegalStateException("Nesting problem: " + scopes);
    }

    private String lineBreak() {
        return indent.isEmpty() ? "" : "\n" + indent.repeat(scopes.size() - 1);
    }

    private JsonWriter write(JsonScope after, String text) throws IOException {
        scopes.set(scopes.size() - 1, after);
        out.write(text);
        return this;
    }

    private JsonWriter item(String text, boolean mayBeRoot) throws IOException {
        if (scope() == JsonScope.EMPTY_DOCUMENT && !mayBeRoot) {
            throw new IllegalStateException("JSON must start with an array or an object.");
        }
        return switch (scope()) {
            case EMPTY_DOCUMENT -> write(JsonScope.NONEMPTY_DOCUMENT, text);
            case EMPTY_ARRAY -> write(JsonScope.NONEMPTY_ARRAY, lineBreak() + text);
            case NONEMPTY_ARRAY -> write(JsonScope.NONEMPTY_ARRAY, "," + lineBreak() + text);
            case DANGLING_NAME -> write(JsonScope.NONEMPTY_OBJECT, (indent.isEmpty() ? ":" : ": ") + text);
            case NONEMPTY_DOCUMENT -> throw new IllegalStateException("JSON must have only one top-level value.");
            default -> throw misplaced();
        };
    }

    public JsonWriter beginArray() throws IOException {
        item("[", true).scopes.add(JsonScope.EMPTY_ARRAY);
        return this;
    }

    public JsonWriter beginObject() throws IOException {
        item("{", true).scopes.add(JsonScope.EMPTY_OBJECT);
        return this;
    }

    public JsonWriter endArray() throws IOException {
        return end(JsonScope.EMPTY_ARRAY, JsonScope.NONEMPTY_ARRAY, "]");
    }

    public JsonWriter endObject() throws IOException {
        return end(JsonScope.EMPTY_OBJECT, JsonScope.NONEMPTY_OBJECT, "}");
    }

    private JsonWriter end(JsonScope empty, JsonScope filled, String bracket) throws IOException {
        if (scope() != empty && scope() != filled) {
            throw misplaced();
        }
        out.write(scopes.remove(scopes.size() - 1) == empty ? bracket : lineBreak() + bracket);
        return this;
    }

    public JsonWriter name(String name) throws IOException {
        String quoted = quote(Objects.requireNonNull(name, "name == null"));
        if (scope() != JsonScope.EMPTY_OBJECT && scope() != JsonScope.NONEMPTY_OBJECT) {
            throw misplaced();
        }
        return write(JsonScope.DANGLING_NAME, (scope() == JsonScope.EMPTY_OBJECT ? "" : ",") + lineBreak() + quoted);
    }

    public JsonWriter nullValue() throws IOException {
        return item("null", isLenient);
    }

    public JsonWriter value(String value) throws IOException {
        return value == null ? nullValue() : item(quote(value), isLenient);
    }

    public JsonWriter value(boolean value) throws IOException {
        return item(Boolean.toString(value), isLenient);
    }

    public JsonWriter value(long value) throws IOException {
        return value(Long.valueOf(value));
    }

    public JsonWriter value(double value) throws IOException {
        return value(Double.valueOf(value));
    }

    public JsonWriter value(Number value) throws IOException {
        String text = String.valueOf(value);
        if (!isLenient && (text.endsWith("Infinity") || text.equals("NaN"))) {
            throw new IllegalArgumentException("Numeric values must be finite, but was " + text);
        }
        return item(text, isLenient);
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char unit : text.toCharArray()) {
            int index = "\"\\\t\b\n\r\f".indexOf(unit);
            if (index >= 0) {
                quoted.append('\\').append("\"\\tbnrf".charAt(index));
            } else if (unit < ' ' || unit == 0x2028 || unit == 0x2029) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits(unit));
            } else {
                quoted.append(unit);
            }
        }
        return quoted.append('"').toString();
    }

    public void flush() throws IOException {
        out.flush();
    }

    @Override
    public void close() throws IOException {
        out.close();
        if (scope() != JsonScope.NONEMPTY_DOCUMENT) {
            throw new IOException("Incomplete document");
        }
    }
}
