package dalvik.run.app;

import android.util.TypedValue;
import android.util.Xml;
import dalvik.run.res.XmlEvent;
import dalvik.run.res.XmlEvent.Attribute;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;

/** A manifest that was never compiled, as in a library, or an archive that was put together by hand. */
final class TextManifest {
    private static final String PREFIX = "android:";

    private final XmlPullParser parser = Xml.newPullParser();
    private final String origin;

    static boolean isText(byte[] file) {
        return IntStream.range(0, file.length)
                .allMatch(at -> file[at] < 0 || file[at] >= ' ' || "\t\n\r".indexOf(file[at]) >= 0);
    }

    TextManifest(byte[] file, String origin) {
        this.origin = origin;
        try {
            parser.setFeature(XmlPullParser.FEATURE_PROCESS_NAMESPACES, false);
            parser.setInput(new ByteArrayInputStream(file), null);
        } catch (XmlPullParserException cause) {
            throw damage(cause);
        }
    }

    /** Null at the end. */
    XmlEvent next() {
        try {
            int kind = parser.next();
            List<Attribute> attributes = new ArrayList<>();
            for (int i = 0; kind == XmlPullParser.START_TAG && i < parser.getAttributeCount(); i++) {
                attributes.add(attribute(parser.getAttributeName(i), parser.getAttributeValue(i)));
            }
            return kind == XmlPullParser.END_DOCUMENT
                    ? null : new XmlEvent(kind, parser.getLineNumber(), "", parser.getName(), attributes);
        } catch (XmlPullParserException | IOException cause) {
            throw damage(cause);
        }
    }

    private static Attribute attribute(String name, String text) {
        TypedValue value = new TypedValue();
        if (text.equals("true") || text.equals("false")) {
            value.type = TypedValue.TYPE_INT_BOOLEAN;
            value.data = text.equals("true") ? -1 : 0;
        } else if (text.matches("0|-?[1-9][0-9]{0,9}") && Long.parseLong(text) == (int) Long.parseLong(text)) {
            value.type = TypedValue.TYPE_INT_DEC;
            value.data = Integer.parseInt(text);
        } else if (text.startsWith("@")) {
            // It has no id until it is compiled.
            value.type = TypedValue.TYPE_REFERENCE;
        } else {
            value.type = TypedValue.TYPE_STRING;
            value.string = text;
        }
        return name.startsWith(PREFIX)
                ? new Attribute(XmlEvent.ANDROID, name.substring(PREFIX.length()), 0, text, value)
                : new Attribute("", name, 0, text, value);
    }

    private IllegalStateException damage(Exception cause) {
        return new IllegalStateException(origin + " is damaged: " + cause.getMessage(), cause);
    }
}
