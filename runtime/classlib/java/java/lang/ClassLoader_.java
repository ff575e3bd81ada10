package java.lang;

import dalvik.run.Android;
import dalvik.run.ApplicationLoader;
import dalvik.run.Missing;
import dalvik.run.SystemLoader;
import dalvik.system.BaseDexClassLoader;
import java.nio.ByteBuffer;
import java.security.ProtectionDomain;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import jdk.internal.vm.annotation.Hidden;

abstract class ClassLoader_ {
    /** The VM sets this at boot, to an object whose constructor has not run. */
    private static volatile ClassLoader scl;

    private ConcurrentHashMap<String, NamedPackage> packages;
    private ConcurrentHashMap<String, Object> parallelLockMap;

    /** Whatever hands out a loader that the VM has stored passes it through here. */
    static ClassLoader constructed(ClassLoader loader) {
        return loader == scl ? ApplicationLoader.get() : loader;
    }

    public static ClassLoader getSystemClassLoader() {
        return SystemLoader.get();
    }

    public Class<?> loadClass(String name) throws ClassNotFoundException {
        try {
            return loadClass(name, false);
        } catch (ClassNotFoundException absent) {
            if (Android.ENABLED && name != null) {
                Missing.type(name);
            }
            throw absent;
        }
    }

    protected native Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException;

    /** A loader that is not parallel capable may count on the VM to hold its lock. */
    @Hidden
    private static Class<?> loadForVm(ClassLoader loader, String name) throws ClassNotFoundException {
        if (((ClassLoader_) (Object) loader).parallelLockMap != null) {
            return loader.loadClass(name);
        }
        synchronized (loader) {
            return loader.loadClass(name);
        }
    }

    public final Package getDefinedPackage(String name) {
        if (original$getDefinedPackage(name) == null) {
            catchUpOnPackages(name);
        }
        return original$getDefinedPackage(name);
    }

    Stream<Package> packages() {
        catchUpOnPackages(null);
        return original$packages();
    }

    /** The VM defines classes without running Java, so their packages are defined when they are asked for. */
    private void catchUpOnPackages(String onlyName) {
        if ((Object) this instanceof BaseDexClassLoader loader) {
            for (Class<?> member : BaseDexClassLoader.packageMembers(loader, onlyName)) {
                definePackage(member);
            }
        }
    }

    Package definePackage(Class<?> member) {
        if ((Object) this instanceof BaseDexClassLoader loader && !packages.containsKey(member.getPackageName())) {
            if (Android.ENABLED) {
                defineUnknownPackage(member.getPackageName());
            } else {
                BaseDexClassLoader.describePackage(loader, member);
            }
        }
        return original$definePackage(member);
    }

    /** Android reads no manifest, and says this of every package. */
    private void defineUnknownPackage(String name) {
        ClassLoader self = (ClassLoader) (Object) this;
        packages.putIfAbsent(name, new Package(name, "Unknown", "0.0", "Unknown", "Unknown", "0.0", "Unknown", null, self));
    }

    static Class<?> defineClass2(
            ClassLoader loader, String name, ByteBuffer buffer, int start, int length, ProtectionDomain domain, String source) {
        byte[] bytes = new byte[length];
        buffer.get(start, bytes);
        return ClassLoader.defineClass1(loader, name, bytes, 0, length, domain, source);
    }

    private native Package original$definePackage(Class<?> member);

    private native Package original$getDefinedPackage(String name);

    private native Stream<Package> original$packages();
}
