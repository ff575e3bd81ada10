package android.net;

import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** A URI that is split by its punctuation and never validated. Its parts are kept encoded, and may be null. */
public final class Uri implements Comparable<Uri> {
    public static final Uri EMPTY = parse("");

    private final String text;
    private final Builder parts = new Builder();

    private Uri(String text) {
        this.text = Objects.requireNonNull(text, "uriString");
        String rest = before(text, '#');
        parts.fragment = after(text, '#');
        int colon = rest.indexOf(':');
        if (colon >= 0 && before(before(rest, '/'), '?').length() > colon) {
            parts.scheme = rest.substring(0, colon);
            rest = rest.substring(colon + 1);
            if (!rest.startsWith("/")) {
                parts.opaque = rest;
                return;
            }
        }
        parts.query = after(rest, '?');
        rest = before(rest, '?');
        if (rest.startsWith("//")) {
            parts.authority = before(before(rest.substring(2), '/'), '\\');
            rest = rest.substring(2 + parts.authority.length());
        }
        parts.path = rest;
    }

    public static Uri parse(String text) {
        return new Uri(text);
    }

    public static Uri fromFile(File file) {
        return new Builder().scheme("file").authority("").path(file.getAbsolutePath()).build();
    }

    public static Uri fromParts(String scheme, String specific, String fragment) {
        return new Builder().scheme(Objects.requireNonNull(scheme)).opaquePart(Objects.requireNonNull(specific)).fragment(fragment).build();
    }

    public static Uri withAppendedPath(Uri base, String encodedSegment) {
        return base.buildUpon().appendEncodedPath(encodedSegment).build();
    }

    public static String encode(String text) {
        return encode(text, null);
    }

    public static String encode(String text, String allowed) {
        return PercentCoding.encode(text, allowed);
    }

    public static String decode(String text) {
        return PercentCoding.decode(text);
    }

    public boolean isOpaque() {
        return parts.opaque != null;
    }

    public boolean isHierarchical() {
        return !isOpaque();
    }

    public boolean isAbsolute() {
        return parts.scheme != null;
    }

    public boolean isRelative() {
        return !isAbsolute();
    }

    public String getScheme() {
        return parts.scheme;
    }

    public String getEncodedSchemeSpecificPart() {
        return before(text, '#').substring(isAbsolute() ? parts.scheme.length() + 1 : 0);
    }

    public String getSchemeSpecificPart() {
        return decode(getEncodedSchemeSpecificPart());
    }

    public String getEncodedAuthority() {
        return parts.authority;
    }

    public String getAuthority() {
        return decode(parts.authority);
    }

    public String getEncodedUserInfo() {
        int at = parts.authority == null ? -1 : parts.authority.lastIndexOf('@');
        return at < 0 ? null : parts.authority.substring(0, at);
    }

    public String getUserInfo() {
        return decode(getEncodedUserInfo());
    }

    public String getHost() {
        return parts.authority == null ? null : decode(parts.authority.substring(parts.authority.lastIndexOf('@') + 1, endOfHost()));
    }

    /** -1 if there is none. */
    public int getPort() {
        if (parts.authority == null || endOfHost() == parts.authority.length()) {
            return -1;
        }
        try {
            return Integer.parseInt(parts.authority.substring(endOfHost() + 1));
        } catch (NumberFormatException emptyOrHuge) {
            return -1;
        }
    }

    private int endOfHost() {
        int colon = parts.authority.lastIndexOf(':');
        boolean hasPort = colon >= 0 && parts.authority.chars().skip(colon + 1).allMatch(unit -> unit >= '0' && unit <= '9');
        return hasPort ? colon : parts.authority.length();
    }

    public String getEncodedPath() {
        return parts.path;
    }

    public String getPath() {
        return decode(parts.path);
    }

    public List<String> getPathSegments() {
        List<String> segments = new ArrayList<>();
        for (String segment : Objects.toString(parts.path, "").split("/")) {
            if (!segment.isEmpty()) {
                segments.add(decode(segment));
            }
        }
        return Collections.unmodifiableList(segments);
    }

    public String getLastPathSegment() {
        List<String> segments = getPathSegments();
        return segments.isEmpty() ? null : segments.get(segments.size() - 1);
    }

    public String getEncodedQuery() {
        return parts.query;
    }

    public String getQuery() {
        return decode(parts.query);
    }

    /** The first value. Unlike {@link #getQueryParameters}, it reads a plus sign as a space. */
    public String getQueryParameter(String key) {
        List<String> values = encodedValues(key);
        return values.isEmpty() ? null : decode(values.get(0).replace('+', ' '));
    }

    public List<String> getQueryParameters(String key) {
        return encodedValues(key).stream().map(Uri::decode).toList();
    }

    public boolean getBooleanQueryParameter(String key, boolean fallback) {
        String value = getQueryParameter(key);
        return value == null ? fallback : !value.equalsIgnoreCase("false") && !value.equals("0");
    }

    public Set<String> getQueryParameterNames() {
        Set<String> names = new LinkedHashSet<>();
        for (String pair : pairs()) {
            names.add(decode(before(pair, '=')));
        }
        return Collections.unmodifiableSet(names);
    }

    private List<String> encodedValues(String key) {
        String wanted = encode(Objects.requireNonNull(key, "key"));
        List<String> values = new ArrayList<>();
        for (String pair : pairs()) {
            if (before(pair, '=').equals(wanted)) {
                values.add(Objects.toString(after(pair, '='), ""));
            }
        }
        return values;
    }

    private String[] pairs() {
        if (isOpaque()) {
            throw new UnsupportedOperationException("This isn't a hierarchical URI.");
        }
        return parts.query == null ? new String[0] : parts.query.split("&");
    }

    public String getEncodedFragment() {
        return parts.fragment;
    }

    public String getFragment() {
        return decode(parts.fragment);
    }

    public Builder buildUpon() {
        return new Uri(text).parts;
    }

    public Uri normalizeScheme() {
        return isAbsolute() ? buildUpon().scheme(parts.scheme.toLowerCase(Locale.ROOT)).build() : this;
    }

    @Override
    public int compareTo(Uri other) {
        return text.compareTo(other.text);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Uri uri && text.equals(uri.text);
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    @Override
    public String toString() {
        return text;
    }

    private static String before(String text, char mark) {
        return text.indexOf(mark) < 0 ? text : text.substring(0, text.indexOf(mark));
    }

    private static String after(String text, char mark) {
        return text.indexOf(mark) < 0 ? null : text.substring(text.indexOf(mark) + 1);
    }

    /** Setting an authority, path or query makes the URI hierarchical. */
    public static final class Builder {
        private String scheme;
        private String opaque;
        private String authority;
        private String path;
        private String query;
        private String fragment;

        public Builder scheme(String scheme) {
            this.scheme = scheme;
            return this;
        }

        public Builder opaquePart(String part) {
            return encodedOpaquePart(encode(part));
        }

        public Builder encodedOpaquePart(String part) {
            opaque = part;
            return this;
        }

        public Builder authority(String authority) {
            return encodedAuthority(encode(authority));
        }

        public Builder encodedAuthority(String authority) {
            this.authority = authority;
            return encodedOpaquePart(null);
        }

        public Builder path(String path) {
            return encodedPath(encode(path, "/"));
        }

        public Builder encodedPath(String path) {
            this.path = path;
            return encodedOpaquePart(null);
        }

        public Builder appendPath(String segment) {
            return appendEncodedPath(encode(segment));
        }

        public Builder appendEncodedPath(String segment) {
            String start = Objects.toString(path, "");
            return encodedPath(start + (start.endsWith("/") ? "" : "/") + segment);
        }

        public Builder query(String query) {
            return encodedQuery(encode(query));
        }

        public Builder encodedQuery(String query) {
            this.query = query;
            return encodedOpaquePart(null);
        }

        public Builder appendQueryParameter(String key, String value) {
            return encodedQuery((isBlank(query) ? "" : query + "&") + encode(key) + "=" + encode(value));
        }

        public Builder clearQuery() {
            return encodedQuery(null);
        }

        public Builder fragment(String fragment) {
            return encodedFragment(encode(fragment));
        }

        public Builder encodedFragment(String fragment) {
            this.fragment = fragment;
            return this;
        }

        public Uri build() {
            if (opaque != null && scheme == null) {
                throw new UnsupportedOperationException("An opaque URI must have a scheme.");
            }
            String specific = opaque != null ? opaque : hierarchy();
            return new Uri((scheme == null ? "" : scheme + ":") + specific + (isBlank(fragment) ? "" : "#" + fragment));
        }

        private String hierarchy() {
            boolean needsSlash = (scheme != null || authority != null) && !isBlank(path) && !path.startsWith("/");
            String start = (authority == null ? "" : "//" + authority) + (needsSlash ? "/" : "");
            return start + Objects.toString(path, "") + (isBlank(query) ? "" : "?" + query);
        }

        private static boolean isBlank(String part) {
            return part == null || part.isEmpty();
        }

        @Override
        public String toString() {
            return build().toString();
        }
    }
}
