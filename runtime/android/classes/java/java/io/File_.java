package java.io;

import dalvik.run.Android;
import dalvik.run.Define;
import java.util.Objects;

class File_ {
    private static FileSystem fs;

    private String path;
    private int prefixLength;

    /** On Android an empty parent is none, and not the root. */
    @Define
    public File_(String parent, String child) {
        String name = fs.normalize(Objects.requireNonNull(child));
        if (parent == null || parent.isEmpty() && Android.ENABLED) {
            path = name;
        } else {
            path = fs.resolve(parent.isEmpty() ? fs.getDefaultParent() : fs.normalize(parent), name);
        }
        prefixLength = fs.prefixLength(path);
    }
}
