package android.provider;

import android.net.Uri;
import java.util.Arrays;
import java.util.List;

/** The shapes of documents' URIs: {@code document/<id>}, {@code tree/<id>} and {@code tree/<id>/document/<id>}. */
public final class DocumentsContract {
    private static final String DOCUMENT = "document", TREE = "tree", CHILDREN = "children", ROOT = "root";

    private DocumentsContract() {}

    private static Uri build(String authority, String... path) {
        Uri.Builder builder = new Uri.Builder().scheme("content").authority(authority);
        Arrays.stream(path).forEach(builder::appendPath);
        return builder.build();
    }

    public static Uri buildRootsUri(String authority) {
        return build(authority, ROOT);
    }

    public static Uri buildRootUri(String authority, String rootId) {
        return build(authority, ROOT, rootId);
    }

    public static Uri buildDocumentUri(String authority, String id) {
        return build(authority, DOCUMENT, id);
    }

    public static Uri buildTreeDocumentUri(String authority, String id) {
        return build(authority, TREE, id);
    }

    public static Uri buildChildDocumentsUri(String authority, String parentId) {
        return build(authority, DOCUMENT, parentId, CHILDREN);
    }

    public static Uri buildDocumentUriUsingTree(Uri tree, String id) {
        return build(tree.getAuthority(), TREE, getTreeDocumentId(tree), DOCUMENT, id);
    }

    public static Uri buildChildDocumentsUriUsingTree(Uri tree, String parentId) {
        return build(tree.getAuthority(), TREE, getTreeDocumentId(tree), DOCUMENT, parentId, CHILDREN);
    }

    /** What follows a keyword at a place in the path, or null if it is not there. */
    private static String after(Uri uri, int place, String keyword) {
        List<String> path = uri.getPathSegments();
        return path.size() > place + 1 && path.get(place).equals(keyword) ? path.get(place + 1) : null;
    }

    private static String require(Uri uri, int place, String keyword) {
        String id = after(uri, place, keyword);
        if (id == null) {
            throw new IllegalArgumentException("Invalid URI: " + uri);
        }
        return id;
    }

    public static boolean isTreeUri(Uri uri) {
        return after(uri, 0, TREE) != null;
    }

    public static String getRootId(Uri uri) {
        return require(uri, 0, ROOT);
    }

    public static String getTreeDocumentId(Uri uri) {
        return require(uri, 0, TREE);
    }

    public static String getDocumentId(Uri uri) {
        return require(uri, isTreeUri(uri) ? 2 : 0, DOCUMENT);
    }
}
