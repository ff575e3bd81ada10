package java.net;

import dalvik.run.Android;
import dalvik.run.Define;

final class URL_ {
    private String file;

    /** On Android a path after a host gets its slash. */
    @Define
    public URL_(String protocol, String host, int port, String file) throws MalformedURLException {
        this(protocol, host, port, Android.ENABLED ? AndroidUrls.rooted(file, host) : file, null);
    }

    URL_(String protocol, String host, int port, String file, URLStreamHandler handler) throws MalformedURLException {}

    /** On Android an empty query is no part of the file. */
    void set(String protocol, String host, int port, String authority, String user, String path, String query, String ref) {
        original$set(protocol, host, port, authority, user, path, query, ref);
        if (Android.ENABLED && "".equals(query)) {
            file = path;
        }
    }

    private native void original$set(
            String protocol, String host, int port, String authority, String user, String path, String query, String ref);

    public static URL of(URI uri, URLStreamHandler handler) throws MalformedURLException {
        if (handler == null) {
            return uri.toURL();
        }
        if (!uri.isAbsolute()) {
            throw new IllegalArgumentException("URI is not absolute");
        }
        if (uri.getScheme().equalsIgnoreCase("file") || uri.getScheme().equalsIgnoreCase("jrt")) {
            throw new IllegalArgumentException("Can't override URLStreamHandler for protocol " + uri.getScheme());
        }
        return new URL(null, uri.toString(), handler);
    }
}
