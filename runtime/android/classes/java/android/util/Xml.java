package android.util;

import com.android.org.kxml2.io.KXmlParser;
import com.android.org.kxml2.io.KXmlSerializer;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.UnsupportedEncodingException;
import java.util.Objects;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.parsers.SAXParserFactory;
import org.xml.sax.ContentHandler;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.DefaultHandler;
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

    public static void parse(String xml, ContentHandler handler) throws SAXException {
        try {
            parse(new StringReader(xml), handler);
        } catch (IOException impossible) {
            throw new AssertionError(impossible);
        }
    }

    public static void parse(Reader in, ContentHandler handler) throws IOException, SAXException {
        parse(new InputSource(in), handler);
    }

    public static void parse(InputStream in, Encoding encoding, ContentHandler handler) throws IOException,
            SAXException {
        InputSource source = new InputSource(in);
        source.setEncoding(encoding.charset());
        parse(source, handler);
    }

    private static void parse(InputSource source, ContentHandler handler) throws IOException, SAXException {
        try {
            XMLReader reader = SAXParserFactory.newDefaultNSInstance().newSAXParser().getXMLReader();
            reader.setContentHandler(handler);
            // Android fetches no external entity, and prints no error.
            reader.setEntityResolver((publicId, systemId) -> new InputSource(new StringReader("")));
            reader.setErrorHandler(new DefaultHandler());
            reader.parse(source);
        } catch (ParserConfigurationException impossible) {
            throw new AssertionError(impossible);
        }
    }
}
