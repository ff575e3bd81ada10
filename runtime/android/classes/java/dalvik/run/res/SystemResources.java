package dalvik.run.res;

import android.util.TypedValue;
import dalvik.run.Missing;
import dalvik.run.app.Profile;
import java.io.IOException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * The resources of the package {@code android}. We have only a few colours, unless the device profile names a copy of
 * {@code framework-res.apk}. Any other fails by name, since a device would have it.
 */
public final class SystemResources {
    private static final String PROFILE_KEY = "framework.resources";
    private static final Archive FILE = open();
    private static final Map<Integer, Integer> COLORS = Map.of(
            0x01060000, 0xffaaaaaa, // darker_gray
            0x0106000b, 0xffffffff, // white
            0x0106000c, 0xff000000, // black
            0x0106000d, 0x00000000, // transparent
            0x0106000e, 0xff000000, // background_dark
            0x0106000f, 0xffffffff); // background_light

    private SystemResources() {}

    private static Archive open() {
        String path = Profile.text(PROFILE_KEY);
        try {
            return path.isEmpty() ? null : Archive.open(path);
        } catch (IOException cause) {
            throw new IllegalStateException("cannot read the device profile's " + PROFILE_KEY + ", " + path, cause);
        }
    }

    /** What every asset manager starts with. */
    public static List<Archive> archives() {
        return FILE == null ? List.of() : List.of(FILE);
    }

    static boolean lacks(int id) {
        return id >>> 24 == 1 && FILE == null;
    }

    static boolean lacks(String packageName) {
        return "android".equals(packageName) && FILE == null;
    }

    static boolean isBuiltIn(int id) {
        return COLORS.containsKey(id);
    }

    static TypedValue builtIn(int id) {
        if (!isBuiltIn(id)) {
            throw absence(id);
        }
        TypedValue value = new TypedValue();
        value.type = TypedValue.TYPE_INT_COLOR_ARGB8;
        value.resourceId = id;
        value.data = COLORS.get(id);
        return value;
    }

    /** For where the work can go on without it. */
    static void note(int id) {
        Missing.note(nameOf(id));
    }

    static NoSuchFieldError absence(int id) {
        return absence(nameOf(id));
    }

    static NoSuchFieldError absence(String name) {
        Missing.note(name);
        return new NoSuchFieldError(name + " is one of Android's own resources; give their file as " + PROFILE_KEY
                + " in the device profile");
    }

    private static String nameOf(int id) {
        return "android.R.0x" + HexFormat.of().toHexDigits(id);
    }
}
