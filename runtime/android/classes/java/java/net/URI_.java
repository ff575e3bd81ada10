package java.net;

import dalvik.run.Android;

final class URI_ {
    static long L_ALPHANUM, H_ALPHANUM, L_DASH;

    private String path, query;

    /** Android follows RFC 3986: an empty path keeps the base's, and no result climbs above its root. */
    private static URI resolve(URI base, URI child) {
        URI result = original$resolve(base, child);
        if (!Android.ENABLED || result == base || result == child || child.getRawAuthority() != null) {
            return result;
        }
        URI_ made = (URI_) (Object) result;
        if (child.getRawPath().isEmpty()) {
            made.path = base.getRawPath();
            made.query = child.getRawQuery() != null ? child.getRawQuery() : base.getRawQuery();
        } else {
            made.path = withoutClimbing(normalize(made.path));
        }
        return result;
    }

    private static String withoutClimbing(String path) {
        int root = path.startsWith("/") ? 1 : 0, start = root;
        while (path.startsWith("../", start)) {
            start += 3;
        }
        return path.substring(0, root) + (path.substring(start).equals("..") ? "" : path.substring(start));
    }

    /** Android takes a base that ends in no slash for a file. */
    private static URI relativize(URI base, URI child) {
        boolean isFile = Android.ENABLED && !base.isOpaque() && !child.isOpaque() && base.getRawPath().contains("/")
                && !normalize(base.getRawPath()).equals(normalize(child.getRawPath()));
        return original$relativize(isFile ? original$resolve(base, URI.create(".")) : base, child);
    }

    private static native String normalize(String path);

    private static native URI original$resolve(URI base, URI child);

    private static native URI original$relativize(URI base, URI child);
}
