package dalvik.run.app;

import dalvik.run.Apk;
import dalvik.run.res.Archive;
import dalvik.system.VMRuntime;
import java.io.File;

/** Where an app's files are on a device. The VM maps these paths to a folder of its own. */
public final class Folders {
    public static final File SHARED = new File("/storage/emulated/0");

    private Folders() {}

    private static String owner() {
        return AppManifest.isPresent() ? AppManifest.packageName() : "unnamed";
    }

    /** The root of its private files, which need not exist yet. */
    public static File data(boolean isDeviceProtected) {
        return new File(isDeviceProtected ? "/data/user_de/0" : "/data/user/0", owner());
    }

    /** Its folder in the shared storage, for {@code data}, {@code obb} or {@code media}. */
    public static File external(String kind) {
        return new File(SHARED, "Android/" + kind + "/" + owner());
    }

    public static File made(File folder) {
        folder.mkdirs();
        return folder;
    }

    /** A file in a folder that it cannot leave. */
    public static File child(File folder, String name) {
        if (name.indexOf('/') >= 0) {
            throw new IllegalArgumentException("File " + name + " contains a path separator");
        }
        return new File(folder, name);
    }

    public static File nativeLibraries() {
        return new File(new File(Apk.path()).getParentFile(), "lib/" + VMRuntime.getCurrentInstructionSet());
    }

    /** Where the app's loader looks for native libraries. */
    public static String librarySearchPath() {
        return nativeLibraries() + ":" + Apk.path() + "!/lib/" + Profile.text("ro.product.cpu.abi");
    }

    /** The first of the device's ABIs that the app has libraries for, or null. */
    public static String abiOfLibraries() {
        for (String abi : Profile.list("ro.product.cpu.abilist")) {
            String prefix = "lib/" + abi + "/";
            if (Archive.ofApp().stream()
                    .anyMatch(split -> split.names().stream().anyMatch(name -> name.startsWith(prefix)))) {
                return abi;
            }
        }
        return null;
    }
}
