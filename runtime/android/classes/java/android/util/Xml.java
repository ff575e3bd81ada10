package android.util;

import com.android.org.kxml2.io.KXmlParser;
import com.android.org.kxml2.io.KXmlSerializer;
import java.io.UnsupportedEncodingException;
import java.util.Objects;
import org.xmlpull.v1.XmlPullParser;
import org.xmlpull.v1.XmlPullParserException;
import org.xmlpull.v1.XmlSerializer;

public class Xml {
    public static String FEATURE_RELAXED = "http://xmlpull.org/v1/doc/features.html#relaxed";

    public enum Encoding {
        US_ASCII, UTF_8, UTF_16, ISO_8859_1;

        private String charset() {
            return name().replace('_', '-');
        }
    }

    private Xml() {}

    public static XmlPullParser newPullParser() {
        try {
            XmlPullParser parser = new KXmlParser();
            parser.setFeature(XmlPullParser.FEATURE_PROCESS_DOCDECL, true);
            parser.setFeature(XmlPullParser.FEATURE_PROCESS_NAMESPACES, true);
            return parser;
        } catch (XmlPullParserException impossible) {
            throw new AssertionError(impossible);
        }
    }

    public static XmlSerializer newSerializer() {
        return new KXmlSerializer();
    }

    public static AttributeSet asAttributeSet(XmlPullParser parser) {
        return parser instanceof AttributeSet attributes ? attributes : new XmlPullAttributes(parser);
    }

    public static Encoding findEncodingByName(String name) throws UnsupportedEncodingException {
        for (Encoding encoding : Encoding.values()) {
            if (encoding.charset().equalsIgnoreCase(Objects.toString(name, "UTF-8"))) {
                return encoding;
            }
        }
        throw new UnsupportedEncodingException(name);
    }
}
