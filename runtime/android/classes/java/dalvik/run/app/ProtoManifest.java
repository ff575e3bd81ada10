package dalvik.run.app;

import android.util.TypedValue;
import dalvik.run.res.XmlEvent.Attribute;
import java.nio.BufferUnderflowException;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The manifest of an App Bundle's module, which is an {@code XmlNode} of aapt2's {@code Resources.proto}. */
final class ProtoManifest {
    private static final int NODE_ELEMENT = 1;
    private static final int ELEMENT_NAME = 3, ELEMENT_ATTRIBUTE = 4, ELEMENT_CHILD = 5;
    private static final int NAMESPACE = 1, NAME = 2, TEXT = 3, RESOURCE_ID = 5, ITEM = 6;
    private static final int ITEM_REFERENCE = 1, ITEM_PRIMITIVE = 7, REFERENCE_ID = 2;

    /** The type of value that each field of a primitive holds. */
    private static final Map<Integer, Integer> PRIMITIVES = Map.of(
            3, TypedValue.TYPE_FLOAT,
            6, TypedValue.TYPE_INT_DEC,
            7, TypedValue.TYPE_INT_HEX,
            8, TypedValue.TYPE_INT_BOOLEAN,
            9, TypedValue.TYPE_INT_COLOR_ARGB8,
            10, TypedValue.TYPE_INT_COLOR_ARGB8,
            11, TypedValue.TYPE_INT_COLOR_ARGB8,
            12, TypedValue.TYPE_INT_COLOR_ARGB8);

    /** Nothing that Android reads lies deeper than an intent filter's data. */
    private static final int MOST_DEPTH = 5;

    private ProtoManifest() {}

    /** It starts with the key of its element. Compiled XML could be made to, but has a zero in its header's size. */
    static boolean isProto(byte[] file) {
        return file.length > 3 && file[0] == 0x0a && file[3] != 0;
    }

    static ManifestElement read(byte[] file, String origin) {
        try {
            return element(new ProtoMessage(file).message(NODE_ELEMENT), 1);
        } catch (IllegalArgumentException | BufferUnderflowException cause) {
            throw new IllegalStateException(
                    origin + " is damaged: " + Objects.toString(cause.getMessage(), "it is cut short"), cause);
        }
    }

    private static ManifestElement element(ProtoMessage message, int depth) {
        List<Attribute> attributes =
                message.messages(ELEMENT_ATTRIBUTE).stream().map(ProtoManifest::attribute).toList();
        ManifestElement element = new ManifestElement(message.text(ELEMENT_NAME), attributes);
        for (ProtoMessage child : message.messages(ELEMENT_CHILD)) {
            if (child.has(NODE_ELEMENT) && depth < MOST_DEPTH) {
                element.children.add(element(child.message(NODE_ELEMENT), depth + 1));
            }
        }
        return element;
    }

    private static Attribute attribute(ProtoMessage message) {
        TypedValue value = new TypedValue();
        value.type = TypedValue.TYPE_STRING;
        value.string = message.text(TEXT);
        ProtoMessage item = message.message(ITEM);
        ProtoMessage primitive = item.message(ITEM_PRIMITIVE);
        if (item.has(ITEM_REFERENCE)) {
            value.type = TypedValue.TYPE_REFERENCE;
            value.data = item.message(ITEM_REFERENCE).number(REFERENCE_ID);
        }
        PRIMITIVES.forEach((field, type) -> {
            if (primitive.has(field)) {
                value.type = type;
                value.data = primitive.number(field);
            }
        });
        return new Attribute(message.text(NAMESPACE), message.text(NAME), message.number(RESOURCE_ID), null, value);
    }
}
