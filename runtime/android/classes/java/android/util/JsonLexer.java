package android.util;

import java.io.EOFException;
import java.io.IOException;
import java.io.Reader;

/** The characters of JSON text: spaces and comments, strings, and bare words. */
final class JsonLexer {
    private static final int SNIPPET_REACH = 20;

    boolean isLenient;
    private final Reader in;
    private final char[] buffer = new char[1024];
    private int position;
    private int limit;
    private int line = 1;
    private int column = 1;

    JsonLexer(Reader in) {
        this.in = in;
    }

    /** -1 at the end. */
    int peek() throws IOException {
        while (position == limit) {
            int count = in.read(buffer, 0, buffer.length);
            if (count < 0) {
                return -1;
            }
            position = count > 0 && line == 1 && column == 1 && buffer[0] == '\ufeff' ? 1 : 0;
            limit = count;
        }
        return buffer[position];
    }

    int read() throws IOException {
        int unit = peek();
        if (unit >= 0) {
            position++;
            line += unit == '\n' ? 1 : 0;
            column = unit == '\n' ? 1 : column + 1;
        }
        return unit;
    }

    boolean skip(char wanted) throws IOException {
        return peek() == wanted && read() == wanted;
    }

    /** The next character that is not a space or in a comment, still unread; or -1. */
    int significantOrEnd() throws IOException {
        for (int unit = peek(); unit >= 0; unit = peek()) {
            if (" \t\n\r#/".indexOf(unit) < 0) {
                return unit;
            }
            if (read() > ' ') {
                requireLenient(0);
                skipComment(unit);
            }
        }
        return -1;
    }

    int significant() throws IOException {
        int unit = significantOrEnd();
        if (unit < 0) {
            throw new EOFException("End of input");
        }
        return unit;
    }

    private void skipComment(int opening) throws IOException {
        if (opening == '#' || skip('/')) {
            while (peek() >= 0 && peek() != '\n' && peek() != '\r') {
                read();
            }
        } else if (skip('*')) {
            for (int unit = read(); unit != '*' || !skip('/'); unit = read()) {
                if (unit < 0) {
                    throw error("Unterminated comment", 0);
                }
            }
        } else {
            throw error("Expected literal value", -1);
        }
    }

    /** Reads from the opening quote on. */
    String string() throws IOException {
        int quote = read();
        if (quote == '\'') {
            requireLenient(0);
        }
        StringBuilder text = new StringBuilder();
        for (int unit = read(); unit != quote; unit = read()) {
            if (unit < 0) {
                throw error("Unterminated string", 0);
            }
            text.append(unit == '\\' ? escaped() : (char) unit);
        }
        return text.toString();
    }

    private char escaped() throws IOException {
        char unit = escapePart();
        if (unit == 'u') {
            return (char) Integer.parseInt(
                    new String(new char[] {escapePart(), escapePart(), escapePart(), escapePart()}), 16);
        }
        int index = "tbnrf".indexOf(unit);
        return index < 0 ? unit : "\t\b\n\r\f".charAt(index);
    }

    private char escapePart() throws IOException {
        if (peek() < 0) {
            throw error("Unterminated escape sequence", 0);
        }
        return (char) read();
    }

    String word() throws IOException {
        StringBuilder text = new StringBuilder();
        while (peek() >= 0 && "{}[]:, \t\f\r\n/\\;#=".indexOf(peek()) < 0) {
            text.append((char) read());
        }
        if ("/\\;#=".indexOf(peek()) >= 0) {
            requireLenient(-text.length());
        }
        return text.toString();
    }

    void requireLenient(int columnShift) throws IOException {
        if (!isLenient) {
            throw error("Use JsonReader.setLenient(true) to accept malformed JSON", columnShift);
        }
    }

    MalformedJsonException error(String message, int columnShift) {
        return new MalformedJsonException(message + " at line " + line + " column " + (column + columnShift));
    }

    String snippet() {
        int start = Math.max(position - SNIPPET_REACH, 0);
        return new String(buffer, start, Math.min(position + SNIPPET_REACH, limit) - start);
    }
}
