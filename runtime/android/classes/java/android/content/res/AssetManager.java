package android.content.res;

import android.os.ParcelFileDescriptor;
import dalvik.run.res.Archive;
import dalvik.run.res.BinaryXml;
import dalvik.run.res.CompiledXmlParser;
import dalvik.run.res.Resolver;
import dalvik.run.res.SystemResources;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;

/** The files of some APKs. Of two with one name, that of the APK that was added later wins. */
public final class AssetManager implements AutoCloseable {
    private static final String ROOT = "assets/";

    final List<Archive> archives = new CopyOnWriteArrayList<>(SystemResources.archives());
    private volatile boolean isClosed;

    public AssetManager() {}

    /** Not in Android's API. */
    public AssetManager(List<Archive> more) {
        archives.addAll(more);
    }

    /** Its cookie, or 0 if it cannot be opened. */
    public synchronized int addAssetPath(String path) {
        try {
            Archive archive = Archive.open(path);
            if (!archives.contains(archive)) {
                archives.add(archive);
            }
            return archives.indexOf(archive) + 1;
        } catch (IOException unreadable) {
            return 0;
        }
    }

    public InputStream open(String name) throws IOException {
        byte[] contents = read(0, ROOT + name(name));
        if (contents == null) {
            throw new FileNotFoundException(name);
        }
        return new AssetInputStream(contents);
    }

    /** The mode is only a hint of how the asset will be read. */
    public InputStream open(String name, int accessMode) throws IOException {
        return open(name);
    }

    public InputStream openNonAsset(String name) throws IOException {
        return openNonAsset(0, name);
    }

    public InputStream openNonAsset(int cookie, String name) throws IOException {
        return new AssetInputStream(require(cookie, name));
    }

    public AssetFileDescriptor openFd(String name) throws IOException {
        return openNonAssetFd(0, ROOT + name(name));
    }

    public AssetFileDescriptor openNonAssetFd(String name) throws IOException {
        return openNonAssetFd(0, name);
    }

    /** The descriptor is of a copy that has no name, so the offset is always 0. */
    public AssetFileDescriptor openNonAssetFd(int cookie, String name) throws IOException {
        byte[] contents = require(cookie, name);
        File copy = File.createTempFile("asset", null, new File("/data/local/tmp"));
        try {
            Files.write(copy.toPath(), contents);
            return new AssetFileDescriptor(
                    ParcelFileDescriptor.open(copy, ParcelFileDescriptor.MODE_READ_ONLY), 0, contents.length);
        } finally {
            copy.delete();
        }
    }

    public XmlResourceParser openXmlResourceParser(String name) throws IOException {
        return openXmlResourceParser(0, name);
    }

    public XmlResourceParser openXmlResourceParser(int cookie, String name) throws IOException {
        byte[] contents = require(cookie, name);
        try {
            return new CompiledXmlParser(new BinaryXml(contents, name, cookie));
        } catch (IllegalStateException damage) {
            throw new FileNotFoundException(damage.getMessage());
        }
    }

    /** The files and folders that are directly in a folder, in order. */
    public String[] list(String folder) throws IOException {
        String path = name(folder);
        String prefix = ROOT + (path.isEmpty() || path.endsWith("/") ? path : path + "/");
        TreeSet<String> children = new TreeSet<>();
        for (Archive archive : archives) {
            for (String name : archive.names()) {
                if (name.startsWith(prefix) && name.length() > prefix.length()) {
                    int slash = name.indexOf('/', prefix.length());
                    children.add(name.substring(prefix.length(), slash < 0 ? name.length() : slash));
                }
            }
        }
        return children.toArray(new String[0]);
    }

    public String[] getLocales() {
        return Resolver.localesIn(archives).stream()
                .map(locale -> locale.getLanguage().isEmpty() ? "" : locale.toLanguageTag())
                .toArray(String[]::new);
    }

    @Override
    public void close() {
        isClosed = true;
    }

    private String name(String given) {
        if (isClosed) {
            throw new RuntimeException("AssetManager has been closed");
        }
        return Objects.requireNonNull(given, "fileName");
    }

    private byte[] require(int cookie, String name) throws IOException {
        byte[] contents = read(cookie, name(name));
        if (contents == null) {
            throw new FileNotFoundException(name);
        }
        return contents;
    }

    /** From any archive if the cookie is 0. */
    private byte[] read(int cookie, String name) throws IOException {
        for (int each = archives.size(); each > 0 && !name.endsWith("/"); each--) {
            byte[] contents = cookie == 0 || cookie == each ? archives.get(each - 1).read(name) : null;
            if (contents != null) {
                return contents;
            }
        }
        return null;
    }

    public static final class AssetInputStream extends ByteArrayInputStream {
        private AssetInputStream(byte[] contents) {
            super(contents);
        }
    }
}
