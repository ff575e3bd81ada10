package dalvik.run.res;

import android.content.res.XmlResourceParser;
import android.util.TypedValue;
import dalvik.run.res.XmlEvent.Attribute;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.xmlpull.v1.XmlPullParserException;

/** What {@code Resources.getXml} gives. */
public final class CompiledXmlParser implements XmlResourceParser {
    private final BinaryXml file;
    private XmlEvent event;
    private int kind = START_DOCUMENT;
    private int depth;
    private boolean hasStarted;

    public CompiledXmlParser(BinaryXml file) {
        this.file = file;
    }

    /** Those of the start tag that it is at, or else none. */
    public List<Attribute> attributes() {
        return event == null ? List.of() : event.attributes();
    }

    /** As on Android, the first call gives {@code START_DOCUMENT}. */
    @Override
    public int next() throws XmlPullParserException, IOException {
        if (!hasStarted || kind == END_DOCUMENT) {
            hasStarted = true;
            return kind;
        }
        depth -= kind == END_TAG ? 1 : 0;
        try {
            event = file.next();
        } catch (IllegalStateException damage) {
            throw new XmlPullParserException(damage.getMessage());
        }
        kind = event == null ? END_DOCUMENT : event.kind();
        depth += kind == START_TAG ? 1 : 0;
        return kind;
    }

    @Override
    public int nextToken() throws XmlPullParserException, IOException {
        return next();
    }

    @Override
    public int nextTag() throws XmlPullParserException, IOException {
        if (next() == TEXT && isWhitespace()) {
            next();
        }
        if (kind != START_TAG && kind != END_TAG) {
            throw unexpected("expected start or end tag");
        }
        return kind;
    }

    @Override
    public String nextText() throws XmlPullParserException, IOException {
        if (kind != START_TAG) {
            throw unexpected("parser must be on START_TAG to read next text");
        }
        String text = next() == TEXT ? getText() : "";
        if ((kind == TEXT ? next() : kind) != END_TAG) {
            throw unexpected("event TEXT it must be immediately followed by END_TAG");
        }
        return text;
    }

    @Override
    public void require(int type, String namespace, String name) throws XmlPullParserException, IOException {
        if (type != kind || namespace != null && !namespace.equals(getNamespace())
                || name != null && !name.equals(getName())) {
            throw new XmlPullParserException("expected " + TYPES[type] + getPositionDescription());
        }
    }

    private XmlPullParserException unexpected(String message) {
        return new XmlPullParserException(getPositionDescription() + ": " + message, this, null);
    }

    @Override
    public void close() {
        event = null;
        kind = END_DOCUMENT;
    }

    @Override
    public int getEventType() {
        return kind;
    }

    @Override
    public int getDepth() {
        return depth;
    }

    @Override
    public int getLineNumber() {
        return event == null ? -1 : event.line();
    }

    @Override
    public int getColumnNumber() {
        return -1;
    }

    @Override
    public String getPositionDescription() {
        return "Binary XML file line #" + getLineNumber();
    }

    @Override
    public String getName() {
        return kind == START_TAG || kind == END_TAG ? event.name() : null;
    }

    @Override
    public String getNamespace() {
        return kind == START_TAG || kind == END_TAG ? event.namespace() : "";
    }

    @Override
    public String getText() {
        return kind == TEXT ? event.name() : null;
    }

    @Override
    public char[] getTextCharacters(int[] startAndLength) {
        String text = getText();
        if (text == null) {
            return null;
        }
        startAndLength[0] = 0;
        startAndLength[1] = text.length();
        return text.toCharArray();
    }

    /** The compiler drops text that is only white space. */
    @Override
    public boolean isWhitespace() {
        return false;
    }

    @Override
    public boolean isEmptyElementTag() {
        return false;
    }

    @Override
    public int getAttributeCount() {
        return kind == START_TAG ? attributes().size() : -1;
    }

    @Override
    public String getAttributeNamespace(int index) {
        return attributes().get(index).namespace();
    }

    @Override
    public String getAttributeName(int index) {
        return attributes().get(index).name();
    }

    @Override
    public int getAttributeNameResource(int index) {
        return attributes().get(index).id();
    }

    @Override
    public String getAttributeType(int index) {
        return "CDATA";
    }

    @Override
    public boolean isAttributeDefault(int index) {
        return false;
    }

    private int indexOf(String namespace, String name) {
        for (int index = 0; index < attributes().size(); index++) {
            if (getAttributeName(index).equals(name)
                    && getAttributeNamespace(index).equals(Objects.toString(namespace, ""))) {
                return index;
            }
        }
        return -1;
    }

    /** One with no type, if there is no such attribute. */
    private TypedValue valueAt(int index) {
        return index >= 0 && index < attributes().size() ? attributes().get(index).value() : new TypedValue();
    }

    @Override
    public String getAttributeValue(int index) {
        return attributes().get(index).text();
    }

    @Override
    public String getAttributeValue(String namespace, String name) {
        int index = indexOf(namespace, name);
        return index < 0 ? null : getAttributeValue(index);
    }

    @Override
    public int getAttributeIntValue(int index, int fallback) {
        return valueAt(index).isInteger() ? valueAt(index).data : fallback;
    }

    @Override
    public int getAttributeIntValue(String namespace, String name, int fallback) {
        return getAttributeIntValue(indexOf(namespace, name), fallback);
    }

    @Override
    public int getAttributeUnsignedIntValue(int index, int fallback) {
        return getAttributeIntValue(index, fallback);
    }

    @Override
    public int getAttributeUnsignedIntValue(String namespace, String name, int fallback) {
        return getAttributeIntValue(namespace, name, fallback);
    }

    @Override
    public boolean getAttributeBooleanValue(int index, boolean fallback) {
        return getAttributeIntValue(index, fallback ? 1 : 0) != 0;
    }

    @Override
    public boolean getAttributeBooleanValue(String namespace, String name, boolean fallback) {
        return getAttributeBooleanValue(indexOf(namespace, name), fallback);
    }

    @Override
    public int getAttributeResourceValue(int index, int fallback) {
        return valueAt(index).type == TypedValue.TYPE_REFERENCE ? valueAt(index).data : fallback;
    }

    @Override
    public int getAttributeResourceValue(String namespace, String name, int fallback) {
        return getAttributeResourceValue(indexOf(namespace, name), fallback);
    }

    @Override
    public float getAttributeFloatValue(int index, float fallback) {
        if (valueAt(index).type != TypedValue.TYPE_FLOAT) {
            throw new RuntimeException("not a float!");
        }
        return valueAt(index).getFloat();
    }

    @Override
    public float getAttributeFloatValue(String namespace, String name, float fallback) {
        int index = indexOf(namespace, name);
        return index < 0 ? fallback : getAttributeFloatValue(index, fallback);
    }

    @Override
    public int getAttributeListValue(int index, String[] options, int fallback) {
        TypedValue value = valueAt(index);
        if (value.type != TypedValue.TYPE_STRING) {
            return value.data;
        }
        int found = Arrays.asList(options).indexOf(String.valueOf(value.string));
        return found < 0 ? fallback : found;
    }

    @Override
    public int getAttributeListValue(String namespace, String name, String[] options, int fallback) {
        int index = indexOf(namespace, name);
        return index < 0 ? fallback : getAttributeListValue(index, options, fallback);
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
        return getAttributeResourceValue(null, "id", fallback);
    }

    @Override
    public int getStyleAttribute() {
        TypedValue style = valueAt(indexOf(null, "style"));
        return style.type == TypedValue.TYPE_REFERENCE || style.type == TypedValue.TYPE_ATTRIBUTE ? style.data : 0;
    }

    @Override
    public boolean getFeature(String name) {
        return FEATURE_PROCESS_NAMESPACES.equals(name) || FEATURE_REPORT_NAMESPACE_ATTRIBUTES.equals(name);
    }

    @Override
    public void setFeature(String name, boolean state) throws XmlPullParserException {
        if (!state || !getFeature(name)) {
            throw new XmlPullParserException("Unsupported feature: " + name);
        }
    }

    @Override
    public Object getProperty(String name) {
        return null;
    }

    @Override
    public String getInputEncoding() {
        return null;
    }

    // Android's parser refuses the rest too.

    @Override
    public void setProperty(String name, Object value) throws XmlPullParserException {
        throw new XmlPullParserException("setProperty() not supported");
    }

    @Override
    public void setInput(Reader input) throws XmlPullParserException {
        throw new XmlPullParserException("setInput() not supported");
    }

    @Override
    public void setInput(InputStream input, String encoding) throws XmlPullParserException {
        throw new XmlPullParserException("setInput() not supported");
    }

    @Override
    public void defineEntityReplacementText(String entity, String replacement) throws XmlPullParserException {
        throw new XmlPullParserException("defineEntityReplacementText() not supported");
    }

    @Override
    public int getNamespaceCount(int depth) throws XmlPullParserException {
        throw new XmlPullParserException("getNamespaceCount() not supported");
    }

    @Override
    public String getNamespacePrefix(int position) throws XmlPullParserException {
        throw new XmlPullParserException("getNamespacePrefix() not supported");
    }

    @Override
    public String getNamespaceUri(int position) throws XmlPullParserException {
        throw new XmlPullParserException("getNamespaceUri() not supported");
    }

    @Override
    public String getNamespace(String prefix) {
        throw new RuntimeException("getNamespace() not supported");
    }

    @Override
    public String getPrefix() {
        throw new RuntimeException("getPrefix not supported");
    }

    @Override
    public String getAttributePrefix(int index) {
        throw new RuntimeException("getAttributePrefix not supported");
    }
}
