package dalvik.run;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import sun.net.www.ParseUtil;

/** The class library's resources, which are embedded in the VM, and a connection to one of their URLs. */
public final class LibraryResources extends URLConnection {
    private byte[] contents;

    public LibraryResources(URL url) {
        super(url);
    }

    public static URL find(String name) {
        String path = locate(name);
        try {
            return path == null ? null : new URL("jrt", null, "/".concat(ParseUtil.encodePath(path, false)));
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    public static InputStream open(String name) {
        String path = locate(name);
        return path == null ? null : new ByteArrayInputStream(read(path));
    }

    /** The JDK's module that a class would be in, or null if it is not the library's. */
    public static String moduleOf(Class<?> type) {
        while (type.isArray()) {
            type = type.getComponentType();
        }
        if (type.isPrimitive()) {
            return "java.base";
        }
        String path = type.getClassLoader() == null ? locate(type.getName().replace('.', '/').concat(".class")) : null;
        return path == null ? null : path.substring(0, path.indexOf('/'));
    }

    @Override
    public void connect() throws IOException {
        if (!connected) {
            String path = ParseUtil.decode(url.getPath());
            contents = path.startsWith("/") ? read(path.substring(1)) : null;
            if (contents == null) {
                throw new FileNotFoundException(url.toString());
            }
            connected = true;
        }
    }

    @Override
    public InputStream getInputStream() throws IOException {
        connect();
        return new ByteArrayInputStream(contents);
    }

    @Override
    public long getContentLengthLong() {
        try {
            connect();
            return contents.length;
        } catch (IOException absent) {
            return -1;
        }
    }

    /** The path of its URL, with no slash in front. */
    private static native String locate(String name);

    private static native byte[] read(String path);
}
