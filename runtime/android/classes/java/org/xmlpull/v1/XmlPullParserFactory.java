package org.xmlpull.v1;

import com.android.org.kxml2.io.KXmlParser;
import com.android.org.kxml2.io.KXmlSerializer;
import java.util.HashMap;

/** As on Android, it makes the platform's parser and serializer, whatever classes are named. */
public class XmlPullParserFactory {
    public static final String PROPERTY_NAME = "org.xmlpull.v1.XmlPullParserFactory";

    protected HashMap<String, Boolean> features = new HashMap<>();

    protected XmlPullParserFactory() {}

    public static XmlPullParserFactory newInstance() throws XmlPullParserException {
        return new XmlPullParserFactory();
    }

    public static XmlPullParserFactory newInstance(String classNames, Class<?> context) throws XmlPullParserException {
        return newInstance();
    }

    public void setFeature(String name, boolean state) throws XmlPullParserException {
        features.put(name, state);
    }

    public boolean getFeature(String name) {
        return features.getOrDefault(name, false);
    }

    public void setNamespaceAware(boolean state) {
        features.put(XmlPullParser.FEATURE_PROCESS_NAMESPACES, state);
    }

    public boolean isNamespaceAware() {
        return getFeature(XmlPullParser.FEATURE_PROCESS_NAMESPACES);
    }

    public void setValidating(boolean state) {
        features.put(XmlPullParser.FEATURE_VALIDATION, state);
    }

    public boolean isValidating() {
        return getFeature(XmlPullParser.FEATURE_VALIDATION);
    }

    public XmlPullParser newPullParser() throws XmlPullParserException {
        XmlPullParser parser = new KXmlParser();
        for (String name : features.keySet()) {
            if (getFeature(name)) {
                parser.setFeature(name, true);
            }
        }
        return parser;
    }

    public XmlSerializer newSerializer() throws XmlPullParserException {
        return new KXmlSerializer();
    }
}
