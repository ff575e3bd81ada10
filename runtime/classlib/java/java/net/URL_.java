package java.net;

final class URL_ {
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
