package com.android.org.kxml2.io;

import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.xmlpull.v1.XmlSerializer;

/** Writes XML as Android does, to the space. Nothing reaches the output before a flush, unless there is much of it. */
public class KXmlSerializer implements XmlSerializer {
    static final String XML_NAMESPACE = "http://www.w3.org/XML/1998/namespace";

    private static final String INDENT = "http://xmlpull.org/v1/doc/features.html#indent-output";
    private static final int BUFFER_LENGTH = 8192;

    private static final class Element {
        String namespace;
        String name;
        String written;
        boolean indents;
        /** Namespaces by prefix. */
        final Map<String, String> bindings = new LinkedHashMap<>();
    }

    private final StringBuilder out = new StringBuilder();
    /** The innermost first. The last stands for the document. */
    private final Deque<Element> open = new ArrayDeque<>(List.of(new Element()));
    /** Gathers the prefixes that are set before a start tag. */
    private Element coming = new Element();
    private boolean isInStartTag;
    private int madePrefixes;
    private Writer writer;
    private String encoding;
    private boolean isUnicode;

    @Override
    public void setFeature(String name, boolean state) {
        if (!INDENT.equals(name)) {
            throw new RuntimeException("Unsupported Feature");
        }
        open.peek().indents = state;
    }

    @Override
    public boolean getFeature(String name) {
        return INDENT.equals(name) && open.peek().indents;
    }

    @Override
    public void setProperty(String name, Object value) {
        throw new RuntimeException("Unsupported Property:" + value);
    }

    @Override
    public Object getProperty(String name) {
        throw new RuntimeException("Unsupported property");
    }

    @Override
    public void setOutput(Writer writer) {
        this.writer = writer;
        while (open.size() > 1) {
            open.pop();
        }
        open.peek().bindings.putAll(Map.of("", "", "xml", XML_NAMESPACE));
        coming = new Element();
        isInStartTag = false;
        isUnicode = false;
        madePrefixes = 0;
    }

    @Override
    public void setOutput(OutputStream stream, String charset) throws IOException {
        if (stream == null) {
            throw new IllegalArgumentException("os == null");
        }
        setOutput(new OutputStreamWriter(stream, Objects.toString(charset, "UTF-8")));
        useEncoding(charset);
    }

    private void useEncoding(String charset) {
        encoding = charset;
        isUnicode |= charset != null && charset.regionMatches(true, 0, "utf", 0, 3);
    }

    @Override
    public void startDocument(String charset, Boolean standalone) {
        if (charset != null) {
            useEncoding(charset);
        }
        out.append("<?xml version='1.0' ").append(encoding == null ? "" : "encoding='" + encoding + "' ");
        out.append(standalone == null ? "" : standalone ? "standalone='yes' " : "standalone='no' ").append("?>");
    }

    @Override
    public void endDocument() throws IOException {
        while (getDepth() > 0) {
            endTag(getNamespace(), getName());
        }
        flush();
    }

    @Override
    public void flush() throws IOException {
        content();
        drain();
    }

    private void drain() throws IOException {
        if (out.length() > 0) {
            writer.append(out).flush();
            out.setLength(0);
        }
    }

    /** Ends any start tag, and returns where content goes. */
    private StringBuilder content() throws IOException {
        if (isInStartTag) {
            endStartTag(">");
        }
        if (out.length() > BUFFER_LENGTH) {
            drain();
        }
        return out;
    }

    private void endStartTag(String end) {
        isInStartTag = false;
        open.peek().bindings.forEach((prefix, namespace) -> {
            out.append(prefix.isEmpty() ? " xmlns" : " xmlns:" + prefix).append("=\"");
            escape(namespace, '"');
            out.append('"');
        });
        out.append(end);
    }

    private Map<String, String> inScope() {
        Map<String, String> all = new LinkedHashMap<>();
        Consumer<Element> enter = element -> {
            // The latest binding must come last.
            all.keySet().removeAll(element.bindings.keySet());
            all.putAll(element.bindings);
        };
        open.descendingIterator().forEachRemaining(enter);
        enter.accept(coming);
        return all;
    }

    @Override
    public void setPrefix(String prefix, String namespace) throws IOException {
        content();
        String key = Objects.toString(prefix, "");
        String uri = Objects.toString(namespace, "");
        if (!uri.equals(inScope().get(key))) {
            coming.bindings.put(key, uri);
        }
    }

    @Override
    public String getPrefix(String namespace, boolean generates) {
        return prefixOf(namespace, false, generates);
    }

    private String prefixOf(String namespace, boolean mayBeDefault, boolean generates) {
        Map<String, String> known = inScope();
        String prefix = null;
        for (String key : known.keySet()) {
            if (known.get(key).equals(namespace) && (mayBeDefault || !key.isEmpty())) {
                prefix = key;
            }
        }
        if (prefix != null || !generates) {
            return prefix;
        }
        do {
            prefix = namespace.isEmpty() ? "" : "n" + madePrefixes++;
        } while (!prefix.isEmpty() && known.containsKey(prefix));
        (isInStartTag ? open.peek() : coming).bindings.put(prefix, namespace);
        return prefix;
    }

    private static String qualified(String prefix, String name) {
        return prefix.isEmpty() ? name : prefix + ":" + name;
    }

    @Override
    public int getDepth() {
        return open.size() - 1;
    }

    @Override
    public String getNamespace() {
        return open.peek().namespace;
    }

    @Override
    public String getName() {
        return open.peek().name;
    }

    private void breakLine(boolean indents) {
        if (indents) {
            out.append("\r\n").append("  ".repeat(getDepth()));
        }
    }

    @Override
    public XmlSerializer startTag(String namespace, String name) throws IOException {
        content();
        coming.indents = open.peek().indents;
        coming.namespace = namespace;
        coming.name = name;
        coming.written = qualified(namespace == null ? "" : prefixOf(namespace, true, true), name);
        breakLine(coming.indents);
        out.append('<').append(coming.written);
        open.push(coming);
        coming = new Element();
        isInStartTag = true;
        return this;
    }

    @Override
    public XmlSerializer attribute(String namespace, String name, String value) {
        if (!isInStartTag) {
            throw new IllegalStateException("illegal position for attribute");
        }
        String prefix = namespace == null || namespace.isEmpty() ? "" : getPrefix(namespace, true);
        char quote = value.contains("\"") ? '\'' : '"';
        out.append(' ').append(qualified(prefix, name)).append('=').append(quote);
        escape(value, quote);
        out.append(quote);
        return this;
    }

    @Override
    public XmlSerializer endTag(String namespace, String name) {
        if (getDepth() == 0 || !Objects.equals(namespace, getNamespace()) || !getName().equals(name)) {
            throw new IllegalArgumentException("</{" + namespace + "}" + name + "> does not match start");
        }
        if (isInStartTag) {
            endStartTag(" />");
            open.pop();
        } else {
            Element ended = open.pop();
            breakLine(ended.indents);
            out.append("</").append(ended.written).append('>');
        }
        coming = new Element();
        return this;
    }

    @Override
    public XmlSerializer text(String text) throws IOException {
        content();
        open.peek().indents = false;
        escape(text, '\0');
        return this;
    }

    @Override
    public XmlSerializer text(char[] text, int start, int length) throws IOException {
        return text(new String(text, start, length));
    }

    /** {@code quote} is 0 outside an attribute. */
    private void escape(String text, char quote) {
        text.codePoints().map(KXmlSerializer::legal).forEach(point -> {
            boolean needsNumber = point < ' ' ? quote != 0 : point > (isUnicode ? 0xffff : 126);
            switch (point) {
                case '&' -> out.append("&amp;");
                case '<' -> out.append("&lt;");
                case '>' -> out.append("&gt;");
                case '"' -> out.append(quote == point ? "&quot;" : "\"");
                case '\'' -> out.append(quote == point ? "&apos;" : "'");
                default -> out.append(needsNumber ? "&#" + point + ";" : Character.toString(point));
            }
        });
    }

    private static int legal(int point) {
        if (point < ' ' && "\t\n\r".indexOf(point) < 0 || point >= 0xd800 && point < 0xe000 || point == 0xfffe
                || point == 0xffff) {
            throw new IllegalArgumentException("Illegal character (U+" + Integer.toHexString(point) + ")");
        }
        return point;
    }

    @Override
    public void cdsect(String text) throws IOException {
        content().append("<![CDATA[");
        for (int point : text.replace("]]>", "]]]]><![CDATA[>").codePoints().toArray()) {
            out.append(point > 0xffff ? "]]>&#" + point + ";<![CDATA[" : Character.toString(legal(point)));
        }
        out.append("]]>");
    }

    @Override
    public void entityRef(String name) throws IOException {
        content().append('&').append(name).append(';');
    }

    @Override
    public void processingInstruction(String text) throws IOException {
        content().append("<?").append(text).append("?>");
    }

    @Override
    public void comment(String text) throws IOException {
        content().append("<!--").append(text).append("-->");
    }

    @Override
    public void docdecl(String text) {
        out.append("<!DOCTYPE").append(text).append('>');
    }

    @Override
    public void ignorableWhitespace(String text) throws IOException {
        text(text);
    }
}
