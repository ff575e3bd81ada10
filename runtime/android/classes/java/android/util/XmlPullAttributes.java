package android.util;

import android.text.TextUtils;
import java.util.Arrays;
import java.util.Set;
import org.xmlpull.v1.XmlPullParser;

/** The attributes of the tag that a parser of plain text is at. An empty one counts as absent. */
record XmlPullAttributes(XmlPullParser parser) implements AttributeSet {
    private static int asOption(String value, String[] options, int fallback) {
        int index = TextUtils.isEmpty(value) ? -1 : Arrays.asList(options).indexOf(value);
        return index < 0 ? fallback : index;
    }

    private static boolean asBoolean(String value, boolean fallback) {
        return TextUtils.isEmpty(value) ? fallback : Set.of("1", "true", "TRUE").contains(value);
    }

    private static int asInt(String value, int fallback) {
        return TextUtils.isEmpty(value) ? fallback : Integer.decode(value);
    }

    private static int asUnsigned(String value, int fallback) {
        return TextUtils.isEmpty(value) ? fallback : Long.decode(value).intValue();
    }

    private static float asFloat(String value, float fallback) {
        return value == null ? fallback : Float.parseFloat(value);
    }

    @Override
    public int getAttributeCount() {
        return parser.getAttributeCount();
    }

    @Override
    public String getAttributeNamespace(int index) {
        return parser.getAttributeNamespace(index);
    }

    @Override
    public String getAttributeName(int index) {
        return parser.getAttributeName(index);
    }

    @Override
    public String getAttributeValue(int index) {
        return parser.getAttributeValue(index);
    }

    @Override
    public String getAttributeValue(String namespace, String name) {
        return parser.getAttributeValue(namespace, name);
    }

    @Override
    public String getPositionDescription() {
        return parser.getPositionDescription();
    }

    /** Only compiled XML has resource ids. */
    @Override
    public int getAttributeNameResource(int index) {
        return 0;
    }

    @Override
    public int getAttributeListValue(String namespace, String name, String[] options, int fallback) {
        return asOption(getAttributeValue(namespace, name), options, fallback);
    }

    @Override
    public int getAttributeListValue(int index, String[] options, int fallback) {
        return asOption(getAttributeValue(index), options, fallback);
    }

    @Override
    public boolean getAttributeBooleanValue(String namespace, String name, boolean fallback) {
        return asBoolean(getAttributeValue(namespace, name), fallback);
    }

    @Override
    public boolean getAttributeBooleanValue(int index, boolean fallback) {
        return asBoolean(getAttributeValue(index), fallback);
    }

    @Override
    public int getAttributeResourceValue(String namespace, String name, int fallback) {
        return getAttributeIntValue(namespace, name, fallback);
    }

    @Override
    public int getAttributeResourceValue(int index, int fallback) {
        return getAttributeIntValue(index, fallback);
    }

    @Override
    public int getAttributeIntValue(String namespace, String name, int fallback) {
        return asInt(getAttributeValue(namespace, name), fallback);
    }

    @Override
    public int getAttributeIntValue(int index, int fallback) {
        return asInt(getAttributeValue(index), fallback);
    }

    @Override
    public int getAttributeUnsignedIntValue(String namespace, String name, int fallback) {
        return asUnsigned(getAttributeValue(namespace, name), fallback);
    }

    @Override
    public int getAttributeUnsignedIntValue(int index, int fallback) {
        return asUnsigned(getAttributeValue(index), fallback);
    }

    @Override
    public float getAttributeFloatValue(String namespace, String name, float fallback) {
        return asFloat(getAttributeValue(namespace, name), fallback);
    }

    @Override
    public float getAttributeFloatValue(int index, float fallback) {
        return asFloat(getAttributeValue(index), fallback);
    }

    @Override
    public String getIdAttribute() {
        return getAttributeValue(null, "id");
    }

    @Override
    public String getClassAttribute() {
        return getAttributeValue(null, "class");
    }

    @Override
    public int getIdAttributeResourceValue(int fallback) {
        return asInt(getIdAttribute(), fallback);
    }

    @Override
    public int getStyleAttribute() {
        return getAttributeIntValue(null, "style", 0);
    }
}
