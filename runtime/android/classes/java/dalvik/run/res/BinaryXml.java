package dalvik.run.res;

import android.util.TypedValue;
import dalvik.run.res.XmlEvent.Attribute;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.xmlpull.v1.XmlPullParser;

/**
 * Reads compiled XML one event at a time. Malware falsifies whatever Android ignores, so this reads no more than
 * Android does: it skips unknown chunks, takes attributes at their declared spacing, and stops where its user does.
 */
public final class BinaryXml {
    private static final int FIRST_NODE = 0x100, START_TAG = 0x102, END_TAG = 0x103, TEXT = 0x104, LAST_NODE = 0x17f;
    private static final int RESOURCE_IDS = 0x180;

    private final Chunk file;
    private final int cookie;
    private StringPool strings;
    private Chunk ids;
    private int position;

    public BinaryXml(byte[] contents, String origin, int cookie) {
        file = Chunk.ofFile(contents, origin);
        this.cookie = cookie;
        for (position = file.headerSize(); ; ) {
            Chunk chunk = file.childAt(position);
            if (chunk.type() >= FIRST_NODE && chunk.type() <= LAST_NODE) {
                break;
            }
            strings = chunk.type() == Chunk.STRING_POOL ? new StringPool(chunk) : strings;
            ids = chunk.type() == RESOURCE_IDS ? chunk : ids;
            position += chunk.size;
        }
        if (strings == null) {
            throw file.damage("it has no strings");
        }
    }

    /** Null at the end. */
    public XmlEvent next() {
        while (position < file.size) {
            Chunk node = file.childAt(position);
            position += node.size;
            int body = node.headerSize();
            switch (node.type()) {
                case START_TAG:
                    return tag(XmlPullParser.START_TAG, node, attributesOf(node));
                case END_TAG:
                    return tag(XmlPullParser.END_TAG, node, List.of());
                case TEXT:
                    return new XmlEvent(
                            XmlPullParser.TEXT, node.i32(8), null, strings.string(node.i32(body)), List.of());
                default:
                    continue;
            }
        }
        return null;
    }

    private XmlEvent tag(int kind, Chunk node, List<Attribute> attributes) {
        int body = node.headerSize();
        return new XmlEvent(kind, node.i32(8), nameAt(node, body), nameAt(node, body + 4), attributes);
    }

    private List<Attribute> attributesOf(Chunk node) {
        int body = node.headerSize();
        int spacing = node.u16(body + 10);
        int count = node.u16(body + 12);
        List<Attribute> all = new ArrayList<>();
        for (int at = body + node.u16(body + 8); all.size() < count; at += spacing) {
            TypedValue value = strings.value(node.u8(at + 15), node.i32(at + 16), cookie);
            String raw = strings.string(node.i32(at + 8));
            all.add(new Attribute(nameAt(node, at), nameAt(node, at + 4), idOf(node.i32(at + 4)), raw, value));
        }
        return all;
    }

    private String nameAt(Chunk node, int offset) {
        return Objects.toString(strings.string(node.i32(offset)), "");
    }

    private int idOf(int name) {
        long at = ids == null || name < 0 ? -1 : ids.headerSize() + 4L * name;
        return at >= 0 && ids.holds(at, 4) ? ids.i32((int) at) : 0;
    }
}
