package dalvik.run;

import dalvik.system.BaseDexClassLoader;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.ref.CleanerFactory;

/**
 * Finds the file that {@code System.load} or {@code loadLibrary} means. The VM tells from its bytes whether to run it
 * on this machine or to emulate it. An entry of an archive has a path such as {@code app.apk!/lib/arm64-v8a/liba.so}.
 */
public final class NativeLibraries {
    private static final String IN_ARCHIVE = "!/";
    private static final String EMULATED = "lib/arm64-v8a/";

    /** By path. A thread that asks for a library waits until another has finished loading it. */
    private static final ConcurrentHashMap<String, Object> LOCKS = new ConcurrentHashMap<>();

    private NativeLibraries() {}

    public static void load(Class<?> caller, ClassLoader loader, String path) {
        if (!new File(path).isAbsolute() && !path.contains(IN_ARCHIVE)) {
            throw new UnsatisfiedLinkError("Expecting an absolute path of the library: ".concat(path));
        }
        boolean isOnDevice = Android.ENABLED && (path.startsWith("/system/") || path.startsWith("/vendor/"));
        if (!(isOnDevice ? isOfDevice(new File(path).getName()) : tryToLoad(caller, loader, path))) {
            throw new UnsatisfiedLinkError("Can't load library: ".concat(path));
        }
    }

    /** {@code chosen} is what the loader's {@code findLibrary} gave. */
    public static void loadLibrary(Class<?> caller, ClassLoader loader, String name, String chosen) {
        if (name.indexOf('/') != -1) {
            throw new UnsatisfiedLinkError("Directory separator should not appear in library name: ".concat(name));
        }
        if (canBeLoaded(chosen)) {
            loadChosen(caller, loader, chosen);
            return;
        }
        String file = System.mapLibraryName(name);
        String packed = findEntry(loader, EMULATED.concat(file));
        if ((packed == null || !Android.ENABLED) && searchPath(caller, loader, file)) {
            return;
        }
        if (packed != null) {
            open(caller, loader, packed);
        } else if (!isOfDevice(file)) {
            refuse(loader, name, file);
        }
    }

    private static boolean canBeLoaded(String chosen) {
        return chosen != null && (!chosen.contains(IN_ARCHIVE) || chosen.contains(IN_ARCHIVE.concat(EMULATED)));
    }

    private static void loadChosen(Class<?> caller, ClassLoader loader, String chosen) {
        if (!new File(chosen).isAbsolute() && !(loader instanceof BaseDexClassLoader)) {
            throw new UnsatisfiedLinkError("ClassLoader.findLibrary failed to return an absolute path: ".concat(chosen));
        }
        if (!tryToLoad(caller, loader, chosen)) {
            throw new UnsatisfiedLinkError("Can't load ".concat(chosen));
        }
    }

    private static boolean searchPath(Class<?> caller, ClassLoader loader, String file) {
        String path = libraryPath();
        for (String folder : path.isEmpty() ? new String[0] : path.split(":", -1)) {
            if (tryToLoad(caller, loader, new File(folder.isEmpty() ? "." : folder, file).getAbsolutePath())) {
                return true;
            }
        }
        return false;
    }

    private static void refuse(ClassLoader loader, String name, String file) {
        String otherAbis = describeOtherAbis(loader, file);
        if (otherAbis != null) {
            throw new UnsatisfiedLinkError(otherAbis);
        }
        if (Android.ENABLED) {
            throw new UnsatisfiedLinkError("dlopen failed: library \"" + file + "\" not found");
        }
        if (Sandbox.ENABLED) {
            throw denial(name);
        }
        throw new UnsatisfiedLinkError("no " + name + " in java.library.path: " + libraryPath());
    }

    private static SecurityException denial(String library) {
        return Sandbox.denial("native libraries, such as ".concat(library));
    }

    private static boolean tryToLoad(Class<?> caller, ClassLoader loader, String path) {
        String found;
        try {
            found = locate(loader, path);
        } catch (SecurityException outsideTheSandbox) {
            throw Sandbox.ENABLED ? denial(path) : outsideTheSandbox;
        }
        if (found != null) {
            open(caller, loader, found);
        }
        return found != null;
    }

    /** The one path of a library that has this path, or for {@code dlopen} this file name; null if there is none. */
    static String locate(ClassLoader loader, String name) {
        if (name.contains(IN_ARCHIVE)) {
            return hasEntry(loader, name) ? name : null;
        }
        File file = new File(name);
        if (file.getParent() == null) {
            boolean isUsual = name.startsWith("lib") && name.endsWith(".so");
            String chosen = isUsual && loader instanceof BaseDexClassLoader dex
                    ? dex.findLibrary(name.substring("lib".length(), name.length() - ".so".length()))
                    : null;
            return canBeLoaded(chosen) && chosen.indexOf('/') != -1 ? locate(loader, chosen) : findEntry(loader, EMULATED.concat(name));
        }
        // That is where a device would have unpacked the app's libraries.
        String packed = file.getParent().endsWith("/lib/arm64") ? findEntry(loader, EMULATED.concat(file.getName())) : null;
        try {
            return packed != null || !file.exists() ? packed : file.getCanonicalPath();
        } catch (IOException unusable) {
            return null;
        }
    }

    private static void open(Class<?> caller, ClassLoader loader, String path) {
        Object fresh = new Object();
        Object known = LOCKS.putIfAbsent(path, fresh);
        synchronized (known == null ? fresh : known) {
            if (link(caller, loader, path)) {
                CleanerFactory.cleaner().register(loader, new Unloader(path));
            }
        }
    }

    private static final class Unloader implements Runnable {
        private final String path;

        Unloader(String path) {
            this.path = path;
        }

        @Override
        public void run() {
            synchronized (LOCKS.get(path)) {
                unload(path);
            }
        }
    }

    /** Whether it is one of the device's own libraries, which the VM supplies. */
    private static native boolean isOfDevice(String file);

    private static native String libraryPath();

    /** The path of that entry in the first archive of the loader, or of its ancestors, that has one. */
    private static native String findEntry(ClassLoader loader, String entry);

    private static native boolean hasEntry(ClassLoader loader, String path);

    /** Null unless those archives have the file for other processors. */
    private static native String describeOtherAbis(ClassLoader loader, String file);

    /** Loads it unless the loader has it already, and says whether it must be unloaded after the loader. */
    private static native boolean link(Class<?> caller, ClassLoader loader, String path);

    private static native void unload(String path);
}
