package com.android.org.kxml2.io;

import java.io.IOException;
import java.io.Reader;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Names, values, entities and the document type. No external entity is ever fetched. */
final class XmlLexer {
    private static final Map<String, String> PREDEFINED =
            Map.of("lt", "<", "gt", ">", "amp", "&", "apos", "'", "quot", "\"");
    private static final Pattern QUOTED = Pattern.compile("\"([^\"]*)\"|'([^']*)'");
    private static final Pattern ENTITY =
            Pattern.compile("ENTITY\\s+([^%\\s]+)\\s+(?:" + QUOTED + "|.*).*", Pattern.DOTALL);
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s+(\\S+)\\s+(?:(?:NOTATION\\s+)?\\([^)]*\\)|\\w+)\\s+"
                    + "(?:#REQUIRED|#IMPLIED|(?:#FIXED\\s+)?(?:" + QUOTED + "))");

    final XmlInput in;
    final Map<String, String> entities = new HashMap<>();
    /** By the name of an element. */
    final Map<String, Map<String, String>> defaultAttributes = new HashMap<>();
    private final KXmlParser parser;
    private boolean hasExternalType;

    XmlLexer(KXmlParser parser, Reader reader) {
        this.parser = parser;
        in = new XmlInput(reader);
    }

    void expect(char wanted) throws IOException, XmlPullParserException {
        if (in.peek() != wanted) {
            parser.complain("expected: '" + wanted + "' actual: '" + (char) in.peek() + "'");
        }
        in.read();
    }

    String upTo(String end) throws IOException, XmlPullParserException {
        String text = in.readUpTo(end);
        if (text == null) {
            parser.complain("Unexpected EOF");
        }
        return Objects.toString(text, "");
    }

    private static boolean isAlphanumeric(int unit) {
        return unit < 128 && Character.isLetterOrDigit(unit);
    }

    String name() throws IOException, XmlPullParserException {
        int first = in.peek();
        if (first < 0xc0 && first != '_' && first != ':' && (!isAlphanumeric(first) || Character.isDigit(first))) {
            parser.complain("name expected");
        }
        return first < 0 ? "" : (char) in.read()
                + in.readWhile(unit -> isAlphanumeric(unit) || "_-:.".indexOf(unit) >= 0 || unit >= 0xb7);
    }

    /** Adds characters up to the next markup or entity, with line ends made into newlines. */
    void text(StringBuilder text) throws IOException, XmlPullParserException {
        while (in.peek() >= 0 && in.peek() != '<' && in.peek() != '&') {
            if (in.sees("]]>")) {
                parser.complain("Illegal: \"]]>\" outside CDATA section");
            }
            text.append(unit());
        }
    }

    private char unit() throws IOException {
        int unit = in.read();
        if (unit == '\r') {
            in.skip("\n");
        }
        return unit == '\r' ? '\n' : (char) unit;
    }

    String attributeValue() throws IOException, XmlPullParserException {
        int quote = in.peek() == '"' || in.peek() == '\'' ? in.read() : 0;
        if (quote == 0) {
            parser.complain("attr value delimiter missing!");
        }
        StringBuilder value = new StringBuilder();
        for (int next = in.peek(); quote == 0
                ? next > ' ' && next != '>' : next >= 0 && next != quote; next = in.peek()) {
            if (next == '&') {
                entity(value, true);
                continue;
            }
            if (next == '<') {
                parser.complain("Illegal: \"<\" inside attribute value");
            }
            char unit = unit();
            value.append(unit == '\n' ? ' ' : unit);
        }
        if (quote != 0) {
            in.read();
        }
        return value.toString();
    }

    /** Adds what an entity stands for, or the reference itself if it is unknown. Returns its name. */
    String entity(StringBuilder text, boolean mustBeKnown) throws IOException, XmlPullParserException {
        in.read();
        String name = in.readWhile(unit -> unit >= 128 || isAlphanumeric(unit) || "_-#".indexOf(unit) >= 0);
        if (!in.skip(";")) {
            parser.complain("unterminated entity ref");
            text.append('&').append(name);
        } else if (name.startsWith("#")) {
            text.append(character(name));
        } else if (PREDEFINED.containsKey(name)) {
            text.append(PREDEFINED.get(name));
        } else if (!isKnown(name)) {
            if (mustBeKnown) {
                parser.complain("unresolved: &" + name + ";");
            }
            text.append('&').append(name).append(';');
        } else if (!parser.getFeature(XmlPullParser.FEATURE_PROCESS_DOCDECL)) {
            text.append(entities.getOrDefault(name, ""));
        } else if (!in.insert(entities.getOrDefault(name, ""))) {
            throw parser.failure("Entities expand too far at &" + name + ";");
        }
        return name;
    }

    boolean isKnown(String name) {
        return name.startsWith("#") || PREDEFINED.containsKey(name) || entities.containsKey(name) || hasExternalType;
    }

    private static String character(String reference) throws XmlPullParserException {
        try {
            boolean isHex = reference.startsWith("#x");
            return Character.toString(Integer.parseInt(reference.substring(isHex ? 2 : 1), isHex ? 16 : 10));
        } catch (IllegalArgumentException malformed) {
            throw new XmlPullParserException("Invalid character reference: &" + reference);
        }
    }

    /** Reads what follows {@code <!DOCTYPE}, and returns it. */
    String documentType() throws IOException, XmlPullParserException {
        StringBuilder whole = new StringBuilder(declaration("[>"));
        hasExternalType = QUOTED.matcher(whole).find();
        while (!in.skip(">")) {
            if (in.peek() < 0) {
                throw parser.failure("Unexpected EOF");
            }
            if (in.skip("<!--")) {
                whole.append("<!--").append(upTo("-->")).append("-->");
            } else if (in.skip("<")) {
                String declaration = declaration(">");
                whole.append('<').append(declaration).append((char) in.read());
                if (declaration.startsWith("!")) {
                    declare(declaration.substring(1));
                }
            } else {
                whole.append((char) in.read());
            }
        }
        return whole.toString();
    }

    private String declaration(String ends) throws IOException, XmlPullParserException {
        StringBuilder text = new StringBuilder();
        while (in.peek() >= 0 && ends.indexOf(in.peek()) < 0) {
            String unit = Character.toString(in.read());
            text.append(unit).append("\"'".contains(unit) ? upTo(unit) + unit : "");
        }
        return text.toString();
    }

    private void declare(String declaration) throws XmlPullParserException {
        Matcher entity = ENTITY.matcher(declaration);
        if (entity.matches() && parser.getFeature(XmlPullParser.FEATURE_PROCESS_DOCDECL)) {
            entities.putIfAbsent(entity.group(1), literal(entity));
        }
        String[] words = declaration.split("(?<=\\S)(?=\\s)", 3);
        if (words.length == 3 && words[0].equals("ATTLIST")) {
            Map<String, String> defaults =
                    defaultAttributes.computeIfAbsent(words[1].trim(), element -> new HashMap<>());
            for (Matcher each = ATTRIBUTE.matcher(words[2]); each.find(); ) {
                if (each.group(2) != null || each.group(3) != null) {
                    defaults.put(each.group(1), literal(each));
                }
            }
        }
    }

    /** The quoted text in groups 2 or 3, with its character references expanded. */
    private static String literal(Matcher found) throws XmlPullParserException {
        Matcher reference = Pattern.compile("&(#\\w+);")
                .matcher(Objects.toString(found.group(2), Objects.toString(found.group(3), "")));
        StringBuilder text = new StringBuilder();
        while (reference.find()) {
            reference.appendReplacement(text, Matcher.quoteReplacement(character(reference.group(1))));
        }
        return reference.appendTail(text).toString();
    }
}
