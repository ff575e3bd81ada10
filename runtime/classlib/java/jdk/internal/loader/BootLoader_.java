package jdk.internal.loader;

import dalvik.run.LibraryResources;
import java.io.InputStream;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import jdk.internal.module.ServicesCatalog;

/** The boot loader has the whole library in its unnamed module, as if on a class path. */
class BootLoader_ {
    public static boolean hasClassPath() {
        return true;
    }

    /** Null, since providers are listed in {@code META-INF/services} and not by modules. */
    public static ServicesCatalog getServicesCatalog() {
        return null;
    }

    /** The library's natives are built into the VM. */
    public static void loadLibrary(String name) {}

    public static URL findResource(String name) {
        return LibraryResources.find(name);
    }

    public static URL findResource(String module, String name) {
        return LibraryResources.find(name);
    }

    public static Enumeration<URL> findResources(String name) {
        URL url = LibraryResources.find(name);
        return url == null ? Collections.emptyEnumeration() : Collections.enumeration(List.of(url));
    }

    public static InputStream findResourceAsStream(String module, String name) {
        return LibraryResources.open(name);
    }

    public static Package definePackage(Class<?> member) {
        return LibraryPackages.define(member.getPackageName());
    }

    public static Package getDefinedPackage(String name) {
        return LibraryPackages.find(name);
    }
}
