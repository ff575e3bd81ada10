package android.util;

import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;

public final class JsonReader implements Closeable {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]*)?([eE][+-]?[0-9]+)?");

    private final Reader source;
    private final JsonLexer in;
    /** Those around the present one. */
    private final Deque<JsonScope> outer = new ArrayDeque<>();
    private JsonScope scope = JsonScope.EMPTY_DOCUMENT;
    /** The token that has been looked at but not taken, and its text. */
    private JsonToken token;
    private String text;

    public JsonReader(Reader source) {
        this.source = Objects.requireNonNull(source, "in == null");
        in = new JsonLexer(source);
    }

    public void setLenient(boolean isLenient) {
        in.isLenient = isLenient;
    }

    public boolean isLenient() {
        return in.isLenient;
    }

    public JsonToken peek() throws IOException {
        if (token == null) {
            token = switch (scope) {
                case EMPTY_DOCUMENT -> readRoot();
                case NONEMPTY_DOCUMENT -> readAfterRoot();
                case EMPTY_ARRAY, NONEMPTY_ARRAY -> readItem();
                case EMPTY_OBJECT, NONEMPTY_OBJECT -> readName();
                case DANGLING_NAME -> readMember();
                case CLOSED -> throw new IllegalStateException("JsonReader is closed");
            };
        }
        return token;
    }

    private JsonToken readRoot() throws IOException {
        scope = JsonScope.NONEMPTY_DOCUMENT;
        JsonToken root = readValue();
        if (!isLenient() && outer.isEmpty()) {
            throw new IOException("Expected JSON document to start with '[' or '{' but was " + root);
        }
        return root;
    }

    private JsonToken readAfterRoot() throws IOException {
        if (in.significantOrEnd() < 0) {
            return JsonToken.END_DOCUMENT;
        }
        JsonToken further = readValue();
        if (!isLenient()) {
            throw in.error("Expected EOF", 0);
        }
        return further;
    }

    /** True at the end of the container. Otherwise it passes the separator, if one is due. */
    private boolean leaves(char closing, boolean isEmpty, String kind) throws IOException {
        if (in.significant() == closing) {
            in.read();
            scope = outer.pop();
            return true;
        }
        int separator = isEmpty ? ',' : in.read();
        if (separator != ',' && separator != ';') {
            throw in.error("Unterminated " + kind, 0);
        }
        if (separator == ';' && closing == ']') {
            in.requireLenient(0);
        }
        return false;
    }

    private JsonToken readItem() throws IOException {
        if (leaves(']', scope == JsonScope.EMPTY_ARRAY, "array")) {
            return JsonToken.END_ARRAY;
        }
        scope = JsonScope.NONEMPTY_ARRAY;
        if ("],;".indexOf(in.significant()) < 0) {
            return readValue();
        }
        in.requireLenient(1);
        return JsonToken.NULL;
    }

    private JsonToken readName() throws IOException {
        if (leaves('}', scope == JsonScope.EMPTY_OBJECT, "object")) {
            return JsonToken.END_OBJECT;
        }
        boolean isQuoted = "\"'".indexOf(in.significant()) >= 0;
        if (!isQuoted) {
            in.requireLenient(1);
        }
        text = isQuoted ? in.string() : in.word();
        if (!isQuoted && text.isEmpty()) {
            throw in.error("Expected name", 0);
        }
        scope = JsonScope.DANGLING_NAME;
        return JsonToken.NAME;
    }

    private JsonToken readMember() throws IOException {
        in.significant();
        if (in.skip('=')) {
            in.requireLenient(0);
            in.skip('>');
        } else if (in.read() != ':') {
            throw in.error("Expected ':'", 0);
        }
        scope = JsonScope.NONEMPTY_OBJECT;
        return readValue();
    }

    private JsonToken readValue() throws IOException {
        int first = in.significant();
        if (first == '[' || first == '{') {
            outer.push(scope);
            scope = in.read() == '[' ? JsonScope.EMPTY_ARRAY : JsonScope.EMPTY_OBJECT;
            return first == '[' ? JsonToken.BEGIN_ARRAY : JsonToken.BEGIN_OBJECT;
        }
        if (first == '"' || first == '\'') {
            text = in.string();
            return JsonToken.STRING;
        }
        text = in.word();
        JsonToken kind = switch (text.toLowerCase(Locale.ROOT)) {
            case "" -> throw in.error("Expected literal value", 0);
            case "null" -> JsonToken.NULL;
            case "true", "false" -> JsonToken.BOOLEAN;
            default -> NUMBER.matcher(text).matches() ? JsonToken.NUMBER : JsonToken.STRING;
        };
        if (kind == JsonToken.STRING) {
            in.requireLenient(0);
        }
        return kind;
    }

    /** Converts the next token's text, and moves on only if that succeeds. A number passes for a string. */
    private <T> T take(JsonToken wanted, Object description, Function<String, T> convert) throws IOException {
        if (peek() != wanted && (wanted != JsonToken.STRING || token != JsonToken.NUMBER)) {
            throw new IllegalStateException("Expected " + description + " but was " + token);
        }
        T value = convert.apply(text);
        token = null;
        return value;
    }

    private void pass(JsonToken wanted) throws IOException {
        take(wanted, wanted, Function.identity());
    }

    public void beginArray() throws IOException {
        pass(JsonToken.BEGIN_ARRAY);
    }

    public void endArray() throws IOException {
        pass(JsonToken.END_ARRAY);
    }

    public void beginObject() throws IOException {
        pass(JsonToken.BEGIN_OBJECT);
    }

    public void endObject() throws IOException {
        pass(JsonToken.END_OBJECT);
    }

    public boolean hasNext() throws IOException {
        return peek() != JsonToken.END_ARRAY && token != JsonToken.END_OBJECT;
    }

    public String nextName() throws IOException {
        return take(JsonToken.NAME, "a name", Function.identity());
    }

    public String nextString() throws IOException {
        return take(JsonToken.STRING, "a string", Function.identity());
    }

    public boolean nextBoolean() throws IOException {
        return take(JsonToken.BOOLEAN, "a boolean", Boolean::parseBoolean);
    }

    public void nextNull() throws IOException {
        take(JsonToken.NULL, "null", Function.identity());
    }

    public double nextDouble() throws IOException {
        return take(JsonToken.STRING, "a double", Double::parseDouble);
    }

    public long nextLong() throws IOException {
        return take(JsonToken.STRING, "a long", JsonReader::whole);
    }

    public int nextInt() throws IOException {
        return take(JsonToken.STRING, "an int", digits -> {
            long value = whole(digits);
            if (value != (int) value) {
                throw new NumberFormatException(digits);
            }
            return (int) value;
        });
    }

    private static long whole(String digits) {
        try {
            return Long.parseLong(digits);
        } catch (NumberFormatException notPlain) {
            double value = Double.parseDouble(digits);
            if (value != (long) value) {
                throw new NumberFormatException(digits);
            }
            return (long) value;
        }
    }

    public void skipValue() throws IOException {
        if (!hasNext() || token == JsonToken.END_DOCUMENT) {
            throw new IllegalStateException("No element left to skip");
        }
        int depth = outer.size() - (token == JsonToken.BEGIN_ARRAY || token == JsonToken.BEGIN_OBJECT ? 1 : 0);
        for (token = null; outer.size() > depth; token = null) {
            peek();
        }
    }

    @Override
    public void close() throws IOException {
        token = null;
        scope = JsonScope.CLOSED;
        source.close();
    }

    @Override
    public String toString() {
        return "JsonReader near " + in.snippet();
    }
}
