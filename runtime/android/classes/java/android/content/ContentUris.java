package android.content;

import android.net.Uri;
import java.util.List;

public class ContentUris {
    public static long parseId(Uri uri) {
        String last = uri.getLastPathSegment();
        return last == null ? -1 : Long.parseLong(last);
    }

    public static Uri.Builder appendId(Uri.Builder builder, long id) {
        return builder.appendEncodedPath(Long.toString(id));
    }

    public static Uri withAppendedId(Uri uri, long id) {
        return appendId(uri.buildUpon(), id).build();
    }

    public static Uri removeId(Uri uri) {
        List<String> segments = uri.getPathSegments();
        if (segments.isEmpty()) {
            throw new IllegalArgumentException("No path segments to remove");
        }
        parseId(uri);
        Uri.Builder builder = uri.buildUpon().path(null);
        segments.subList(0, segments.size() - 1).forEach(builder::appendPath);
        return builder.build();
    }
}
