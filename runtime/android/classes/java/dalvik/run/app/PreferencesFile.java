package dalvik.run.app;

import android.util.Xml;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** Android's XML for shared preferences, so that a file from a device can be used as it is. */
public final class PreferencesFile {
    private PreferencesFile() {}

    /** As on Android, a file that is absent or damaged holds nothing. Damage is reported. */
    public static Map<String, Object> read(File file) {
        Map<String, Object> values = new HashMap<>();
        if (!file.exists()) {
            return values;
        }
        try (InputStream contents = new FileInputStream(file)) {
            XmlPullParser parser = Xml.newPullParser();
            parser.setInput(contents, null);
            parser.nextTag();
            parser.require(XmlPullParser.START_TAG, null, "map");
            while (parser.nextTag() == XmlPullParser.START_TAG) {
                values.put(parser.getAttributeValue(null, "name"), readValue(parser));
            }
            values.values().removeIf(Objects::isNull);
        } catch (IOException | XmlPullParserException | NumberFormatException damage) {
            System.err.println(
                    "dalvik-run: " + file + " is taken to be empty, since it cannot be read: " + damage.getMessage());
            values.clear();
        }
        return values;
    }

    private static Object readValue(XmlPullParser parser) throws IOException, XmlPullParserException {
        String type = parser.getName();
        if (type.equals("set")) {
            Set<Object> members = new HashSet<>();
            while (parser.nextTag() == XmlPullParser.START_TAG) {
                members.add(parser.getName().equals("null") ? readValue(parser) : parser.nextText());
            }
            return members;
        }
        String attribute = Objects.toString(parser.getAttributeValue(null, "value"), "");
        String text = parser.nextText();
        return switch (type) {
            case "string" -> text;
            case "int" -> Integer.valueOf(attribute);
            case "long" -> Long.valueOf(attribute);
            case "float" -> Float.valueOf(attribute);
            case "boolean" -> Boolean.valueOf(attribute);
            case "null" -> null;
            default -> throw new XmlPullParserException("Unknown tag: " + type);
        };
    }

    /** False if it could not be written, in which case the old file stands. */
    public static boolean write(File file, Map<String, Object> values) {
        StringBuilder text = new StringBuilder("<?xml version='1.0' encoding='utf-8' standalone='yes' ?>\n");
        text.append(values.isEmpty() ? "<map />\n" : "<map>\n");
        values.forEach((key, value) -> append(text, "    ", key, value));
        text.append(values.isEmpty() ? "" : "</map>\n");
        File fresh = new File(Folders.made(file.getParentFile()), file.getName() + ".new");
        try (OutputStream out = new FileOutputStream(fresh)) {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            System.err.println("dalvik-run: cannot write " + file + ": " + failure.getMessage());
            return false;
        }
        return fresh.renameTo(file);
    }

    private static void append(StringBuilder text, String indent, String key, Object value) {
        String name = key == null ? "" : " name=\"" + escape(key) + "\"";
        text.append(indent);
        if (value instanceof String string) {
            text.append("<string" + name + ">" + escape(string) + "</string>\n");
        } else if (value instanceof Set<?> members && !members.isEmpty()) {
            text.append("<set" + name + ">\n");
            members.forEach(member -> append(text, indent + indent, null, member));
            text.append(indent + "</set>\n");
        } else if (value == null || value instanceof Set) {
            text.append((value == null ? "<null" : "<set") + name + " />\n");
        } else {
            String type = value instanceof Integer ? "int" : value.getClass().getSimpleName().toLowerCase(Locale.ROOT);
            text.append("<" + type + name + " value=\"" + value + "\" />\n");
        }
    }

    private static String escape(String raw) {
        StringBuilder escaped = new StringBuilder();
        for (char unit : raw.toCharArray()) {
            switch (unit) {
                case '&' -> escaped.append("&amp;");
                case '<' -> escaped.append("&lt;");
                case '>' -> escaped.append("&gt;");
                case '"' -> escaped.append("&quot;");
                default -> escaped.append(unit < ' ' ? "&#" + (int) unit + ";" : String.valueOf(unit));
            }
        }
        return escaped.toString();
    }
}
