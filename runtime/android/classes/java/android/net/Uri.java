package android.net;

import android.os.Parcel;
import android.os.Parcelable;
import dalvik.run.framework.Creators;
import java.io.File;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;

/** A URI that is split by its punctuation and never validated. */
public abstract class Uri implements Parcelable, Comparable<Uri> {
    public static final Uri EMPTY = new Builder().build();
    public static final Creator<Uri> CREATOR = Creators.of(PlainUri::read, Uri[]::new);

    private static final Set<String> PERSONAL_SCHEMES = Set.of("tel", "sip", "sms", "smsto", "mailto", "nfc");

    Uri() {}

    public static Uri parse(String text) {
        return new PlainUri(text);
    }

    public static Uri fromFile(File file) {
        String path = Objects.requireNonNull(file, "file").getAbsolutePath();
        return new Builder().scheme("file").authority("").path(path).build();
    }

    public static Uri fromParts(String scheme, String specific, String fragment) {
        Builder builder = new Builder().scheme(Objects.requireNonNull(scheme, "scheme"));
        return builder.opaquePart(Objects.requireNonNull(specific, "ssp")).fragment(fragment).build();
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

    public static void writeToParcel(Parcel out, Uri uri) {
        if (uri == null) {
            out.writeInt(0);
        } else {
            uri.writeToParcel(out, 0);
        }
    }

    public abstract boolean isHierarchical();

    public boolean isOpaque() {
        return !isHierarchical();
    }

    public abstract boolean isRelative();

    public boolean isAbsolute() {
        return !isRelative();
    }

    public abstract String getScheme();

    public abstract String getEncodedSchemeSpecificPart();

    public abstract String getSchemeSpecificPart();

    public abstract String getEncodedAuthority();

    public abstract String getAuthority();

    public abstract String getEncodedUserInfo();

    public abstract String getUserInfo();

    public abstract String getHost();

    /** -1 if there is none. */
    public abstract int getPort();

    public abstract String getEncodedPath();

    public abstract String getPath();

    public abstract List<String> getPathSegments();

    public abstract String getLastPathSegment();

    public abstract String getEncodedQuery();

    public abstract String getQuery();

    public abstract String getEncodedFragment();

    public abstract String getFragment();

    public abstract Builder buildUpon();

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
        String[] pairs = pairs();
        boolean endsWithMark = pairs.length > 1 && pairs[pairs.length - 1].isEmpty();
        Set<String> names = new LinkedHashSet<>();
        for (int i = 0; i < pairs.length - (endsWithMark ? 1 : 0); i++) {
            names.add(decode(UriParts.before(pairs[i], '=')));
        }
        return Collections.unmodifiableSet(names);
    }

    private List<String> encodedValues(String key) {
        String[] pairs = pairs();
        String wanted = encode(Objects.requireNonNull(key, "key"));
        List<String> values = new ArrayList<>();
        for (String pair : pairs) {
            if (UriParts.before(pair, '=').equals(wanted)) {
                values.add(Objects.toString(UriParts.after(pair, '='), ""));
            }
        }
        return values;
    }

    private String[] pairs() {
        if (isOpaque()) {
            throw new UnsupportedOperationException("This isn't a hierarchical URI.");
        }
        return getEncodedQuery() == null ? new String[0] : getEncodedQuery().split("&", -1);
    }

    public Uri normalizeScheme() {
        String lower = isAbsolute() ? getScheme().toLowerCase(Locale.ROOT) : null;
        return Objects.equals(lower, getScheme()) ? this : buildUpon().scheme(lower).build();
    }

    /** Leaves out what may be personal. */
    public String toSafeString() {
        if (isRelative()) {
            return "";
        }
        if (PERSONAL_SCHEMES.contains(getScheme().toLowerCase(Locale.ROOT))) {
            return getScheme() + ":" + getSchemeSpecificPart().replaceAll("[^-@.]", "x");
        }
        String server = getAuthority() == null ? "" : "//" + getHost() + (getPort() == -1 ? "" : ":" + getPort());
        return getScheme() + ":" + server + (isOpaque() ? "" : "/...");
    }

    @Override
    public int compareTo(Uri other) {
        return toString().compareTo(other.toString());
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Uri && toString().equals(other.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public abstract String toString();

    /** Setting an authority, path or query makes the URI hierarchical. */
    public static final class Builder {
        private String scheme;
        private boolean isOpaque;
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
            isOpaque = true;
            return this;
        }

        private Builder hierarchical() {
            isOpaque = false;
            return this;
        }

        public Builder authority(String authority) {
            return encodedAuthority(encode(authority));
        }

        public Builder encodedAuthority(String authority) {
            this.authority = authority;
            return hierarchical();
        }

        public Builder path(String path) {
            return encodedPath(encode(path, "/"));
        }

        public Builder encodedPath(String path) {
            this.path = path;
            return hierarchical();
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
            return hierarchical();
        }

        public Builder appendQueryParameter(String key, String value) {
            return encodedQuery(
                    (query == null || query.isEmpty() ? "" : query + "&") + encode(key) + "=" + encode(value));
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
            if (isOpaque && scheme == null) {
                throw new UnsupportedOperationException("An opaque URI must have a scheme.");
            }
            if (isOpaque) {
                return new PlainUri(new UriParts(scheme, String.valueOf(opaque), null, null, null, fragment));
            }
            String whole = Objects.toString(path, "");
            if ((scheme != null || authority != null) && !whole.startsWith("/")) {
                whole = UriParts.marked("/", whole);
            }
            return new PlainUri(new UriParts(scheme, null, authority, whole, query, fragment));
        }

        @Override
        public String toString() {
            return build().toString();
        }
    }
}
