package android.net;

import android.os.Parcel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** The one kind of {@link Uri}. One that was parsed keeps its text, and one that was built keeps its parts. */
final class PlainUri extends Uri {
    private static final int PARSED = 1;
    private static final int OPAQUE = 2;
    private static final int HIERARCHICAL = 3;

    private final String text;
    private final UriParts parts;
    private final int kind;

    PlainUri(String text) {
        this.text = Objects.requireNonNull(text, "uriString");
        parts = UriParts.of(text);
        kind = PARSED;
    }

    PlainUri(UriParts parts) {
        this.parts = parts;
        text = parts.text();
        kind = isOpaque() ? OPAQUE : HIERARCHICAL;
    }

    static Uri read(Parcel in) {
        int kind = in.readInt();
        return switch (kind) {
            case 0 -> null;
            case PARSED -> new PlainUri(in.readString8());
            case OPAQUE -> new Builder().scheme(in.readString8()).encodedOpaquePart(UriParts.readPart(in, null))
                    .encodedFragment(UriParts.readPart(in, null)).build();
            case HIERARCHICAL -> new Builder().scheme(in.readString8()).encodedAuthority(UriParts.readPart(in, null))
                    .encodedPath(UriParts.readPart(in, "/")).encodedQuery(UriParts.readPart(in, null))
                    .encodedFragment(UriParts.readPart(in, null)).build();
            default -> throw new IllegalArgumentException("Unknown URI type: " + kind);
        };
    }

    @Override
    public int describeContents() {
        return 0;
    }

    @Override
    public void writeToParcel(Parcel out, int flags) {
        out.writeInt(kind);
        if (kind == PARSED) {
            out.writeString8(text);
        } else {
            parts.write(out);
        }
    }

    @Override
    public boolean isHierarchical() {
        return parts.opaque() == null;
    }

    @Override
    public boolean isRelative() {
        return parts.scheme() == null;
    }

    @Override
    public String getScheme() {
        return parts.scheme();
    }

    @Override
    public String getEncodedSchemeSpecificPart() {
        return kind == PARSED ? UriParts.before(text.substring(text.indexOf(':') + 1), '#') : parts.specificPart();
    }

    @Override
    public String getSchemeSpecificPart() {
        return decode(getEncodedSchemeSpecificPart());
    }

    @Override
    public String getEncodedAuthority() {
        return parts.authority();
    }

    @Override
    public String getAuthority() {
        return decode(parts.authority());
    }

    @Override
    public String getEncodedUserInfo() {
        int at = parts.authority() == null ? -1 : parts.authority().lastIndexOf('@');
        return at < 0 ? null : parts.authority().substring(0, at);
    }

    @Override
    public String getUserInfo() {
        return decode(getEncodedUserInfo());
    }

    @Override
    public String getHost() {
        String authority = parts.authority();
        return authority == null
                ? null : decode(authority.substring(authority.lastIndexOf('@') + 1, endOfHost(authority)));
    }

    @Override
    public int getPort() {
        String authority = parts.authority();
        if (authority == null || endOfHost(authority) == authority.length()) {
            return -1;
        }
        try {
            return Integer.parseInt(authority.substring(endOfHost(authority) + 1));
        } catch (NumberFormatException emptyOrHuge) {
            return -1;
        }
    }

    private static int endOfHost(String authority) {
        int colon = authority.lastIndexOf(':');
        boolean hasPort = colon >= 0 && authority.chars().skip(colon + 1).allMatch(unit -> unit >= '0' && unit <= '9');
        return hasPort ? colon : authority.length();
    }

    @Override
    public String getEncodedPath() {
        return parts.path();
    }

    @Override
    public String getPath() {
        return decode(parts.path());
    }

    @Override
    public List<String> getPathSegments() {
        List<String> segments = new ArrayList<>();
        for (String segment : Objects.toString(parts.path(), "").split("/")) {
            if (!segment.isEmpty()) {
                segments.add(decode(segment));
            }
        }
        return Collections.unmodifiableList(segments);
    }

    @Override
    public String getLastPathSegment() {
        List<String> segments = getPathSegments();
        return segments.isEmpty() ? null : segments.get(segments.size() - 1);
    }

    @Override
    public String getEncodedQuery() {
        return parts.query();
    }

    @Override
    public String getQuery() {
        return decode(parts.query());
    }

    @Override
    public String getEncodedFragment() {
        return parts.fragment();
    }

    @Override
    public String getFragment() {
        return decode(parts.fragment());
    }

    @Override
    public Builder buildUpon() {
        Builder builder = new Builder().scheme(parts.scheme()).encodedFragment(parts.fragment());
        if (isOpaque()) {
            return builder.encodedOpaquePart(parts.opaque());
        }
        return builder.encodedAuthority(parts.authority()).encodedPath(parts.path()).encodedQuery(parts.query());
    }

    @Override
    public String toString() {
        return text;
    }
}
