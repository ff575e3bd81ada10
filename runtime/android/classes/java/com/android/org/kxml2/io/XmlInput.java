package com.android.org.kxml2.io;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.Reader;
import java.util.HexFormat;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A document's characters, read no further ahead than is asked. An entity's text can be put in front of them. */
final class XmlInput {
    private static final Pattern DECLARED_ENCODING = Pattern.compile("encoding[^\"']*[\"']([^\"']*)");
    /** What entities may add in all, so that a few nested ones cannot fill the heap. */
    private static final int EXPANSION_LIMIT = 1 << 24;

    final Reader reader;
    int line = 1;
    int column = 1;
    private final char[] chunk = new char[4096];
    private final StringBuilder ahead = new StringBuilder();
    private int position;
    /** In reverse, so that the next character is the last. */
    private final StringBuilder inserted = new StringBuilder();
    private int expanded;

    XmlInput(Reader reader) {
        this.reader = reader;
    }

    /** Looks at the start of the stream, and leaves it there. */
    static String detectEncoding(BufferedInputStream in) throws IOException {
        in.mark(256);
        String start = HexFormat.of().formatHex(in.readNBytes(4));
        StringBuilder declaration = new StringBuilder();
        if (start.equals("3c3f786d")) {
            for (int unit = in.read(); unit >= 0 && unit != '>' && declaration.length() < 200; unit = in.read()) {
                declaration.append((char) unit);
            }
        }
        in.reset();
        Matcher declared = DECLARED_ENCODING.matcher(declaration);
        return switch (start) {
            case "0000feff", "0000003c" -> "UTF-32BE";
            case "fffe0000", "3c000000" -> "UTF-32LE";
            case "003c003f" -> "UTF-16BE";
            case "3c003f00" -> "UTF-16LE";
            default -> start.startsWith("feff") ? "UTF-16BE"
                    : start.startsWith("fffe") ? "UTF-16LE" : declared.find() ? declared.group(1) : "UTF-8";
        };
    }

    /** -1 past the end. */
    int peek(int offset) throws IOException {
        if (offset < inserted.length()) {
            return inserted.charAt(inserted.length() - 1 - offset);
        }
        int wanted = offset - inserted.length();
        while (position + wanted >= ahead.length()) {
            int count = reader.read(chunk, 0, chunk.length);
            if (count < 0) {
                return -1;
            }
            ahead.delete(0, position).append(chunk, 0, count);
            position = 0;
        }
        return ahead.charAt(position + wanted);
    }

    int peek() throws IOException {
        return peek(0);
    }

    int read() throws IOException {
        int unit = peek();
        if (inserted.length() > 0) {
            inserted.setLength(inserted.length() - 1);
        } else if (unit >= 0) {
            position++;
            line += unit == '\n' ? 1 : 0;
            column = unit == '\n' ? 1 : column + 1;
        }
        return unit;
    }

    boolean sees(String text) throws IOException {
        for (int i = 0; i < text.length(); i++) {
            if (peek(i) != text.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    boolean skip(String text) throws IOException {
        boolean isThere = sees(text);
        for (int i = 0; isThere && i < text.length(); i++) {
            read();
        }
        return isThere;
    }

    void skipByteOrderMark() throws IOException {
        if (skip("\ufeff")) {
            column = 1;
        }
    }

    String readWhile(IntPredicate belongs) throws IOException {
        StringBuilder text = new StringBuilder();
        while (peek() >= 0 && belongs.test(peek())) {
            text.append((char) read());
        }
        return text.toString();
    }

    void skipSpace() throws IOException {
        while (peek() >= 0 && peek() <= ' ') {
            read();
        }
    }

    /** Null if the end comes first. */
    String readUpTo(String end) throws IOException {
        StringBuilder text = new StringBuilder();
        while (!skip(end)) {
            if (peek() < 0) {
                return null;
            }
            text.append((char) read());
        }
        return text.toString();
    }

    /** False if entities have added too much. */
    boolean insert(String text) {
        for (int i = text.length() - 1; i >= 0; i--) {
            inserted.append(text.charAt(i));
        }
        expanded += text.length() + 1;
        return expanded < EXPANSION_LIMIT;
    }
}
