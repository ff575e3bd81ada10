package android.net;

import android.os.Parcel;
import java.util.Arrays;

/** The parts of a URI, encoded. Any may be null, and {@code opaque} is unless it stands for the three after it. */
record UriParts(String scheme, String opaque, String authority, String path, String query, String fragment) {
    private static final int ENCODED = 1;
    private static final int DECODED = 2;

    /** Like Android, it takes all before the first colon as the scheme, wherever that is. */
    static UriParts of(String text) {
        int colon = text.indexOf(':');
        String scheme = colon < 0 ? null : text.substring(0, colon);
        String rest = text.substring(colon + 1);
        String fragment = after(rest, '#');
        boolean isOpaque = scheme != null && !rest.startsWith("/");
        rest = before(rest, '#');
        String path = before(rest, '?');
        String authority = path.startsWith("//") ? before(before(path.substring(2), '/'), '\\') : null;
        if (authority != null) {
            path = path.substring(2 + authority.length());
        }
        return new UriParts(scheme, isOpaque ? rest : null, authority, isOpaque ? null : path, after(rest, '?'),
                fragment);
    }

    static String before(String text, char mark) {
        return text.indexOf(mark) < 0 ? text : text.substring(0, text.indexOf(mark));
    }

    static String after(String text, char mark) {
        return text.indexOf(mark) < 0 ? null : text.substring(text.indexOf(mark) + 1);
    }

    static String marked(String mark, String part) {
        return part == null || part.isEmpty() ? "" : mark + part;
    }

    String specificPart() {
        return opaque != null ? opaque : (authority == null ? "" : "//" + authority) + path + marked("?", query);
    }

    String text() {
        return (scheme == null ? "" : scheme + ":") + specificPart() + marked("#", fragment);
    }

    void write(Parcel out) {
        out.writeString8(scheme);
        for (String part : opaque != null
                ? Arrays.asList(opaque, fragment) : Arrays.asList(authority, path, query, fragment)) {
            out.writeInt(ENCODED);
            out.writeString8(part);
        }
    }

    static String readPart(Parcel in, String allowed) {
        int form = in.readInt();
        if (form != ENCODED && form != DECODED) {
            throw new IllegalArgumentException("Unknown representation: " + form);
        }
        return form == ENCODED ? in.readString8() : Uri.encode(in.readString8(), allowed);
    }
}
