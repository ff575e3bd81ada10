package java.lang;

import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.loader.BootLoader;

/** The packages of the boot loader. */
public final class LibraryPackages {
    private static final ConcurrentHashMap<String, Package> DEFINED = new ConcurrentHashMap<>();

    private LibraryPackages() {}

    public static Package define(String name) {
        return DEFINED.computeIfAbsent(name, key -> new Package(key, BootLoader.getUnnamedModule()));
    }

    public static Package find(String name) {
        return DEFINED.containsKey(name) || exists(name) ? define(name) : null;
    }

    private static native boolean exists(String name);
}
