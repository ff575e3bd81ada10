package com.android.org.kxml2.io;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Android's pull parser, under its name. It does not validate, and the end of the input ends the document anywhere. */
public class KXmlParser implements XmlPullParser, Closeable {
    private static final String RELAXED = "http://xmlpull.org/v1/doc/features.html#relaxed";
    private static final String PROPERTIES = "http://xmlpull.org/v1/doc/properties.html#";

    private record Name(String namespace, String prefix, String local) {
        String written() {
            return prefix == null ? local : prefix + ":" + local;
        }

        @Override
        public String toString() {
            return prefix == null ? local : "{" + namespace + "}" + written();
        }
    }

    private record Attribute(Name name, String value) {}

    private record Binding(String prefix, String uri, int depth) {}

    private final Set<String> features = new HashSet<>();
    private final Map<String, Object> properties = new HashMap<>();
    private final List<Name> open = new ArrayList<>();
    private final List<Binding> bindings = new ArrayList<>();
    private final List<Attribute> attributes = new ArrayList<>();
    private XmlLexer lexer;
    private XmlInput in;
    private String encoding;
    private boolean hasRoot;

    private int type;
    private Name name;
    private boolean isEmptyElement;
    private boolean endsEmptyElement;
    private StringBuilder text = new StringBuilder();

    @Override
    public void setFeature(String feature, boolean state) throws XmlPullParserException {
        if (!Arrays.asList(FEATURE_PROCESS_NAMESPACES, FEATURE_PROCESS_DOCDECL, RELAXED).contains(feature)) {
            throw failure("unsupported feature: " + feature);
        }
        if (state) {
            features.add(feature);
        } else {
            features.remove(feature);
        }
    }

    @Override
    public boolean getFeature(String feature) {
        return features.contains(feature);
    }

    @Override
    public void setProperty(String property, Object value) throws XmlPullParserException {
        if (!property.equals(PROPERTIES + "location")) {
            throw new XmlPullParserException("unsupported property: " + property);
        }
        properties.put(property, String.valueOf(value));
    }

    @Override
    public Object getProperty(String property) {
        boolean isLocation = property.equals(PROPERTIES + "location") && in != null;
        return properties.getOrDefault(property, isLocation ? in.reader.toString() : null);
    }

    @Override
    public void setInput(Reader reader) throws XmlPullParserException {
        lexer = reader == null ? null : new XmlLexer(this, reader);
        in = reader == null ? null : lexer.in;
        List.of(open, bindings, attributes).forEach(List::clear);
        properties.keySet().retainAll(Set.of(PROPERTIES + "location"));
        type = START_DOCUMENT;
        name = null;
        encoding = null;
        hasRoot = false;
        isEmptyElement = false;
    }

    @Override
    public void setInput(InputStream stream, String given) throws XmlPullParserException {
        if (stream == null) {
            throw new IllegalArgumentException("is == null");
        }
        try {
            BufferedInputStream buffered = new BufferedInputStream(stream);
            String charset = given != null ? given : XmlInput.detectEncoding(buffered);
            setInput(new InputStreamReader(buffered, charset));
            encoding = charset;
            in.skipByteOrderMark();
        } catch (IOException cause) {
            throw new XmlPullParserException("Invalid stream or encoding: " + cause, this, cause);
        }
    }

    @Override
    public void close() throws IOException {
        if (in != null) {
            in.reader.close();
        }
    }

    @Override
    public String getInputEncoding() {
        return encoding;
    }

    @Override
    public void defineEntityReplacementText(String entity, String value) {
        if (getFeature(FEATURE_PROCESS_DOCDECL)) {
            throw new IllegalStateException(
                    "Entity replacement text may not be defined with DOCTYPE processing enabled.");
        }
        if (in == null) {
            throw new IllegalStateException("Entity replacement text must be defined after setInput()");
        }
        lexer.entities.put(entity, value);
    }

    final XmlPullParserException failure(String message) {
        return new XmlPullParserException(message, this, null);
    }

    /** Throws, unless the parser is relaxed. */
    final void complain(String message) throws XmlPullParserException {
        if (!getFeature(RELAXED)) {
            throw failure(message);
        }
    }

    // Moving on

    @Override
    public int nextToken() throws XmlPullParserException, IOException {
        return leaveEvent() ? readToken(false) : type;
    }

    @Override
    public int next() throws XmlPullParserException, IOException {
        if (!leaveEvent()) {
            return type;
        }
        while (true) {
            int before = text.length();
            int found = readToken(true);
            if (found < TEXT) {
                return found;
            }
            if (found > ENTITY_REF) {
                text.setLength(before);
            }
            if (text.length() > 0 && peekType() < TEXT) {
                name = null;
                type = TEXT;
                return type;
            }
        }
    }

    /** False if the next event is the end of an empty element, which is then the present one. */
    private boolean leaveEvent() throws XmlPullParserException, IOException {
        if (in == null) {
            throw failure("setInput() must be called first.");
        }
        if (type == END_TAG) {
            open.remove(open.size() - 1);
            bindings.removeIf(binding -> binding.depth > open.size());
        }
        endsEmptyElement = isEmptyElement;
        if (isEmptyElement) {
            isEmptyElement = false;
            type = END_TAG;
            return false;
        }
        if (in.sees("<?xml ")) {
            readDeclaration();
        }
        name = null;
        text = new StringBuilder();
        attributes.clear();
        return true;
    }

    private int peekType() throws XmlPullParserException, IOException {
        if (in.peek() != '<') {
            return in.peek() < 0 ? END_DOCUMENT : in.peek() == '&' ? ENTITY_REF : TEXT;
        }
        if (in.peek(2) < 0 || in.peek(2) != '>' && in.peek(3) < 0) {
            throw failure("Dangling <");
        }
        return switch (in.peek(1)) {
            case '/' -> END_TAG;
            case '?' -> PROCESSING_INSTRUCTION;
            case '!' -> switch (in.peek(2)) {
                case 'D' -> DOCDECL;
                case '[' -> CDSECT;
                case '-' -> COMMENT;
                default -> throw failure("Unexpected <!");
            };
            default -> START_TAG;
        };
    }

    private int readToken(boolean needsEntities) throws XmlPullParserException, IOException {
        type = peekType();
        switch (type) {
            case START_TAG -> readStartTag();
            case END_TAG -> readEndTag();
            case TEXT -> lexer.text(text);
            case ENTITY_REF -> name = new Name(null, null, lexer.entity(text, needsEntities));
            case CDSECT -> text.append(after("<![CDATA[").upTo("]]>"));
            case PROCESSING_INSTRUCTION -> text.append(after("<?").upTo("?>"));
            case DOCDECL -> text.append(after("<!DOCTYPE").documentType());
            case COMMENT -> readComment();
            default -> {}
        }
        if (open.isEmpty() && type == TEXT && isBlank()) {
            type = IGNORABLE_WHITESPACE;
        }
        if (open.isEmpty() && type >= TEXT && type <= ENTITY_REF || hasRoot && type == DOCDECL) {
            throw failure("Unexpected token");
        }
        return type;
    }

    private XmlLexer after(String opening) throws XmlPullParserException, IOException {
        for (char unit : opening.toCharArray()) {
            lexer.expect(unit);
        }
        return lexer;
    }

    private void readComment() throws XmlPullParserException, IOException {
        text.append(after("<!--").upTo(getFeature(RELAXED) ? "-->" : "--"));
        if (!getFeature(RELAXED) && !in.skip(">")) {
            throw failure("Comments may not contain --");
        }
    }

    private void readDeclaration() throws XmlPullParserException, IOException {
        if (in.line > 1 || in.column > 1) {
            complain("processing instructions must not start with xml");
        }
        in.skip("<?xml");
        attributes.clear();
        readAttributes("?");
        lexer.expect('>');
        if (attributes.isEmpty() || !getAttributeName(0).equals("version")) {
            complain("version expected");
        }
        encoding = Objects.toString(getAttributeValue(null, "encoding"), encoding);
        properties.put(PROPERTIES + "xmldecl-version", getAttributeValue(null, "version"));
        String standalone = getAttributeValue(null, "standalone");
        if (standalone != null && !standalone.matches("yes|no")) {
            complain("illegal standalone value: " + standalone);
        }
        properties.put(PROPERTIES + "xmldecl-standalone", standalone == null ? null : standalone.equals("yes"));
    }

    /** Returns which of the ends it met, or -1 at the end of the input. */
    private int readAttributes(String ends) throws XmlPullParserException, IOException {
        for (in.skipSpace(); in.peek() >= 0 && ends.indexOf(in.peek()) < 0; in.skipSpace()) {
            String key = lexer.name();
            in.skipSpace();
            boolean hasValue = in.skip("=");
            if (!hasValue) {
                complain(in.peek() < 0 ? "Unexpected EOF" : "Attr.value missing f. " + key);
            }
            in.skipSpace();
            attributes.add(new Attribute(new Name("", null, key), hasValue ? lexer.attributeValue() : key));
        }
        if (in.peek() < 0) {
            complain("Unexpected EOF");
        }
        return in.read();
    }

    private void readStartTag() throws XmlPullParserException, IOException {
        name = new Name("", null, after("<").name());
        isEmptyElement = readAttributes("/>") == '/';
        if (isEmptyElement) {
            in.skipSpace();
            lexer.expect('>');
        }
        hasRoot = true;
        open.add(name);
        if (getFeature(FEATURE_PROCESS_NAMESPACES)) {
            resolveNamespaces();
        }
        lexer.defaultAttributes.getOrDefault(name.local, Map.of()).forEach((key, value) -> {
            if (getAttributeValue(null, key) == null) {
                attributes.add(new Attribute(new Name("", null, key), value));
            }
        });
    }

    private void resolveNamespaces() throws XmlPullParserException {
        for (Attribute attribute : List.copyOf(attributes)) {
            String key = attribute.name.local;
            if (key.equals("xmlns") || key.startsWith("xmlns:")) {
                String prefix = key.equals("xmlns") ? null : key.substring("xmlns:".length());
                if (prefix != null && attribute.value.isEmpty()) {
                    complain("illegal empty namespace");
                }
                bindings.add(new Binding(prefix, attribute.value, open.size()));
                attributes.remove(attribute);
            }
        }
        attributes.replaceAll(attribute -> {
            Name resolved = attribute.name.local.contains(":") ? resolve(attribute.name.local) : attribute.name;
            if (resolved.namespace == null && !getFeature(RELAXED)) {
                throw new RuntimeException("Undefined Prefix: " + resolved.prefix + " in " + this);
            }
            return new Attribute(resolved, attribute.value);
        });
        name = resolve(name.local);
        if (name.namespace == null && name.prefix != null) {
            complain("undefined prefix: " + name.prefix);
        }
        name = new Name(Objects.toString(name.namespace, NO_NAMESPACE), name.prefix, name.local);
        open.set(open.size() - 1, name);
    }

    private Name resolve(String written) {
        int colon = written.indexOf(':');
        String prefix = colon < 0 ? null : written.substring(0, colon);
        return new Name(getNamespace(prefix), prefix, written.substring(colon + 1));
    }

    private void readEndTag() throws XmlPullParserException, IOException {
        name = new Name(null, null, after("</").name());
        in.skipSpace();
        lexer.expect('>');
        if (open.isEmpty()) {
            complain("read end tag " + name + " with no tags open");
            type = COMMENT;
        } else if (name.local.equals(open.get(open.size() - 1).written())) {
            name = open.get(open.size() - 1);
        } else {
            complain("expected: /" + open.get(open.size() - 1).written() + " read: " + name);
        }
    }

    @Override
    public int nextTag() throws XmlPullParserException, IOException {
        if (next() == TEXT && isBlank()) {
            next();
        }
        if (!isTag()) {
            throw failure("unexpected type");
        }
        return type;
    }

    @Override
    public String nextText() throws XmlPullParserException, IOException {
        if (type != START_TAG) {
            throw failure("precondition: START_TAG");
        }
        String found = next() == TEXT ? getText() : "";
        if ((type == TEXT ? next() : type) != END_TAG) {
            throw failure("END_TAG expected");
        }
        return found;
    }

    @Override
    public void require(int wanted, String namespace, String local) throws XmlPullParserException {
        if (wanted != type || namespace != null && !namespace.equals(getNamespace())
                || local != null && !local.equals(getName())) {
            throw failure("expected: " + TYPES[wanted] + " {" + namespace + "}" + local);
        }
    }

    // The present event

    private boolean isTag() {
        return type == START_TAG || type == END_TAG;
    }

    private boolean isBlank() {
        return text.chars().allMatch(unit -> unit <= ' ');
    }

    @Override
    public int getEventType() {
        return type;
    }

    @Override
    public int getDepth() {
        return open.size();
    }

    @Override
    public int getLineNumber() {
        return in == null ? 1 : in.line;
    }

    @Override
    public int getColumnNumber() {
        return in == null ? 1 : in.column;
    }

    @Override
    public String getPositionDescription() {
        StringBuilder what = new StringBuilder();
        if (isTag()) {
            what.append(isEmptyElement ? "(empty) <" : type == END_TAG ? "</" : "<").append(name);
            attributes.forEach(attribute -> what.append(" " + attribute.name + "='" + attribute.value + "'"));
            what.append('>');
        } else if (type == TEXT) {
            what.append(isBlank() ? "(whitespace)" : text.length() > 16 ? text.substring(0, 16) + "..." : text);
        } else if (type != IGNORABLE_WHITESPACE) {
            what.append(getText());
        }
        Object location = getProperty(PROPERTIES + "location");
        return TYPES[type] + " " + what + "@" + getLineNumber() + ":" + getColumnNumber()
                + (location == null ? "" : " in " + location);
    }

    @Override
    public boolean isWhitespace() throws XmlPullParserException {
        if (type != TEXT && type != CDSECT && type != IGNORABLE_WHITESPACE) {
            throw failure("Wrong event type");
        }
        return isBlank();
    }

    @Override
    public String getText() {
        return type < TEXT || type == ENTITY_REF && name != null && !lexer.isKnown(name.local) ? null : text.toString();
    }

    @Override
    public char[] getTextCharacters(int[] startAndLength) {
        String found = getText();
        startAndLength[0] = found == null ? -1 : 0;
        startAndLength[1] = found == null ? -1 : found.length();
        return found == null ? null : found.toCharArray();
    }

    @Override
    public String getNamespace() {
        return name == null ? null : name.namespace;
    }

    @Override
    public String getName() {
        return name == null ? null : name.local;
    }

    @Override
    public String getPrefix() {
        return name == null ? null : name.prefix;
    }

    @Override
    public boolean isEmptyElementTag() throws XmlPullParserException {
        if (type != START_TAG) {
            throw failure("Wrong event type");
        }
        return isEmptyElement;
    }

    /** As on Android, the end of an empty element still has its attributes. */
    @Override
    public int getAttributeCount() {
        return type == START_TAG || type == END_TAG && endsEmptyElement ? attributes.size() : -1;
    }

    @Override
    public String getAttributeNamespace(int index) {
        return attributes.get(index).name.namespace;
    }

    @Override
    public String getAttributeName(int index) {
        return attributes.get(index).name.local;
    }

    @Override
    public String getAttributePrefix(int index) {
        return attributes.get(index).name.prefix;
    }

    @Override
    public String getAttributeType(int index) {
        return "CDATA";
    }

    @Override
    public boolean isAttributeDefault(int index) {
        return false;
    }

    @Override
    public String getAttributeValue(int index) {
        return attributes.get(index).value;
    }

    @Override
    public String getAttributeValue(String namespace, String local) {
        String found = null;
        for (Attribute attribute : attributes) {
            if (attribute.name.local.equals(local)
                    && (namespace == null || namespace.equals(attribute.name.namespace))) {
                found = attribute.value;
            }
        }
        return found;
    }

    @Override
    public int getNamespaceCount(int depth) {
        Objects.checkIndex(depth, open.size() + 1);
        return (int) bindings.stream().filter(binding -> binding.depth <= depth).count();
    }

    @Override
    public String getNamespacePrefix(int position) {
        return bindings.get(position).prefix;
    }

    @Override
    public String getNamespaceUri(int position) {
        return bindings.get(position).uri;
    }

    @Override
    public String getNamespace(String prefix) {
        String found = "xml".equals(prefix) ? KXmlSerializer.XML_NAMESPACE : "xmlns".equals(prefix)
                ? "http://www.w3.org/2000/xmlns/" : null;
        for (Binding binding : bindings) {
            if (Objects.equals(prefix, binding.prefix)) {
                found = binding.uri;
            }
        }
        return found;
    }
}
