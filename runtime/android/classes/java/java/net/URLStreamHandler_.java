package java.net;

import dalvik.run.Android;
import java.util.Objects;

/** On Android no comparison of URLs looks up a host. */
abstract class URLStreamHandler_ {
    protected void parseURL(URL url, String spec, int start, int limit) {
        if (Android.ENABLED) {
            AndroidUrls.parse(url, spec.substring(start, Math.max(start, limit)));
        } else {
            original$parseURL(url, spec, start, limit);
        }
    }

    protected String toExternalForm(URL url) {
        return Android.ENABLED ? AndroidUrls.externalForm(url) : original$toExternalForm(url);
    }

    protected int hashCode(URL url) {
        return Android.ENABLED
                ? Objects.hash(url.getRef(), url.getQuery(), url.getProtocol(), url.getFile(), url.getHost(), url.getPort())
                : original$hashCode(url);
    }

    protected boolean hostsEqual(URL first, URL second) {
        if (!Android.ENABLED) {
            return original$hostsEqual(first, second);
        }
        return first.getHost() == null ? second.getHost() == null : first.getHost().equalsIgnoreCase(second.getHost());
    }

    private native void original$parseURL(URL url, String spec, int start, int limit);

    private native String original$toExternalForm(URL url);

    private native int original$hashCode(URL url);

    private native boolean original$hostsEqual(URL first, URL second);
}
