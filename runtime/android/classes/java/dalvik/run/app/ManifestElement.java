package dalvik.run.app;

import android.content.res.Configuration;
import android.util.DisplayMetrics;
import android.util.TypedValue;
import dalvik.run.res.Archive;
import dalvik.run.res.BinaryXml;
import dalvik.run.res.Resolver;
import dalvik.run.res.SystemResources;
import dalvik.run.res.XmlEvent;
import dalvik.run.res.XmlEvent.Attribute;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.xmlpull.v1.XmlPullParser;

/** An element of {@code AndroidManifest.xml}. Its getters follow references into the app's resources. */
final class ManifestElement {
    static final String FILE = "AndroidManifest.xml";

    private static Resolver resources;

    final String tag;
    final List<ManifestElement> children = new ArrayList<>();
    private final List<Attribute> attributes;

    ManifestElement(String tag, List<Attribute> attributes) {
        this.tag = tag;
        this.attributes = attributes;
    }

    /** The root, or null if the archive has no manifest. */
    static ManifestElement read(Archive archive) {
        String origin = archive.origin + "!" + FILE;
        try {
            byte[] file = archive.read(FILE);
            if (file == null) {
                return null;
            }
            if (TextManifest.isText(file)) {
                return tree(new TextManifest(file, origin)::next, origin);
            }
            if (ProtoManifest.isProto(file)) {
                return ProtoManifest.read(file, origin);
            }
            return tree(new BinaryXml(file, origin, 0)::next, origin);
        } catch (IOException cause) {
            throw new IllegalStateException(cause.getMessage(), cause);
        }
    }

    /** As on Android, an end tag closes the open element whatever its name, and nothing after the root is read. */
    private static ManifestElement tree(Supplier<XmlEvent> events, String origin) {
        Deque<ManifestElement> open = new ArrayDeque<>();
        for (XmlEvent event; (event = events.get()) != null; ) {
            if (event.kind() == XmlPullParser.START_TAG) {
                ManifestElement element = new ManifestElement(event.name(), event.attributes());
                if (!open.isEmpty()) {
                    open.peek().children.add(element);
                }
                open.push(element);
            } else if (event.kind() == XmlPullParser.END_TAG && open.size() == 1) {
                break;
            } else if (event.kind() == XmlPullParser.END_TAG) {
                open.poll();
            }
        }
        if (open.isEmpty()) {
            throw new IllegalStateException(origin + " is damaged: it has no element");
        }
        return open.getLast();
    }

    List<ManifestElement> all(String wanted) {
        return children.stream().filter(child -> child.tag.equals(wanted)).toList();
    }

    /** An empty element if there is none. */
    ManifestElement first(String wanted) {
        List<ManifestElement> all = all(wanted);
        return all.isEmpty() ? new ManifestElement(wanted, List.of()) : all.get(0);
    }

    /** One that has no namespace, such as {@code package}. */
    String plain(String name) {
        return attributes.stream()
                .filter(attribute -> attribute.namespace().isEmpty() && attribute.name().equals(name))
                .findFirst().map(Attribute::text).orElse(null);
    }

    /** As it was written, or null. */
    TypedValue literal(ManifestKey key) {
        Attribute named = null;
        for (Attribute attribute : attributes) {
            if (attribute.id() == key.id) {
                return attribute.value();
            }
            if (attribute.id() == 0 && attribute.name().equals(key.name())
                    && attribute.namespace().equals(XmlEvent.ANDROID)) {
                named = attribute;
            }
        }
        return named == null ? null : named.value();
    }

    /** Null if it is absent, or refers to nothing. */
    TypedValue value(ManifestKey key) {
        TypedValue value = literal(key);
        if (value != null && value.type == TypedValue.TYPE_REFERENCE) {
            // A table that we cannot read is reported, and need not stop the rest of the manifest.
            value = Archive.ofApp().get(0).reportIfUncompiled() ? null : resources().follow(value);
        }
        return value == null || value.type == TypedValue.TYPE_NULL || value.type == TypedValue.TYPE_REFERENCE
                ? null : value;
    }

    String text(ManifestKey key, String fallback) {
        TypedValue value = value(key);
        return value == null ? fallback : Objects.toString(value.coerceToString(), fallback);
    }

    String text(ManifestKey key) {
        return text(key, null);
    }

    int number(ManifestKey key, int fallback) {
        TypedValue value = value(key);
        return value != null && value.isInteger() ? value.data : fallback;
    }

    boolean flag(ManifestKey key, boolean fallback) {
        return number(key, fallback ? 1 : 0) != 0;
    }

    /** 0 unless it is a reference. */
    int resourceId(ManifestKey key) {
        TypedValue value = literal(key);
        return value != null && value.type == TypedValue.TYPE_REFERENCE ? value.data : 0;
    }

    private static synchronized Resolver resources() {
        if (resources == null) {
            List<Archive> archives = new ArrayList<>(SystemResources.archives());
            archives.addAll(Archive.ofApp());
            // The installer reads a manifest for no device in particular.
            Configuration any = new Configuration();
            any.densityDpi = DisplayMetrics.DENSITY_DEVICE_STABLE;
            resources = new Resolver(archives, any);
        }
        return resources;
    }
}
