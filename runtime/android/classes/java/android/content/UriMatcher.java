package android.content;

import android.net.Uri;
import java.util.LinkedHashMap;
import java.util.Map;

/** A tree of segments, where {@code #} is any number and a star any text. It takes the first that fits, for good. */
public class UriMatcher {
    public static final int NO_MATCH = -1;

    private final Map<String, UriMatcher> children = new LinkedHashMap<>();
    private int code;

    public UriMatcher(int code) {
        this.code = code;
    }

    public void addURI(String authority, String path, int code) {
        if (code < 0) {
            throw new IllegalArgumentException("code " + code + " is invalid: it must be positive");
        }
        UriMatcher node = grow(authority);
        for (String segment : path == null ? new String[0] : path.replaceFirst("^/(?=.)", "").split("/")) {
            node = node.grow(segment);
        }
        node.code = code;
    }

    private UriMatcher grow(String pattern) {
        return children.computeIfAbsent(pattern, absent -> new UriMatcher(NO_MATCH));
    }

    public int match(Uri uri) {
        if (uri.getAuthority() == null && uri.getPathSegments().isEmpty()) {
            return code;
        }
        UriMatcher node = follow(uri.getAuthority());
        for (String segment : uri.getPathSegments()) {
            node = node.follow(segment);
        }
        return node.code;
    }

    private UriMatcher follow(String segment) {
        for (String pattern : children.keySet()) {
            if (pattern.equals("*") || (pattern.equals("#") ? segment.matches("[0-9]*") : pattern.equals(segment))) {
                return children.get(pattern);
            }
        }
        return new UriMatcher(NO_MATCH);
    }
}
