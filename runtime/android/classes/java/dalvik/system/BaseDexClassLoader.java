package dalvik.system;

import dalvik.run.Android;
import dalvik.run.app.Folders;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import sun.net.www.ParseUtil;

/** A class loader over DEX files, archives and folders. The VM opens and searches them; they are its entries. */
public class BaseDexClassLoader extends ClassLoader {
    private final ConcurrentHashMap<Integer, ProtectionDomain> domains = new ConcurrentHashMap<>();

    /** Why the files that could not be opened were left out. As on Android, that is not an error in itself. */
    private final List<IOException> unopened = new ArrayList<>();

    /** Null off a device. On one, it takes the search over from the VM, since apps change it by reflection. */
    private DexPathList pathList;

    public BaseDexClassLoader(String dexPath, File optimizedDirectory, String librarySearchPath, ClassLoader parent) {
        super(parent);
        List<String> names = new ArrayList<>();
        adopt(parent);
        for (String path : Objects.requireNonNull(dexPath, "dexPath").split(":")) {
            String failure = path.isEmpty() ? null : openPath(path);
            if (failure != null) {
                unopened.add(new IOException(failure));
            }
            // An archive's manifest may name others.
            for (int first = names.size(), entry = first; entry < entryCount(); entry++) {
                names.add(entry == first ? path : entryPath(entry));
            }
        }
        if (Android.ENABLED) {
            makePathList(names.toArray(new String[0]), librarySearchPath);
        }
    }

    BaseDexClassLoader(ByteBuffer[] dexFiles, String librarySearchPath, ClassLoader parent) {
        super(parent);
        adopt(parent);
        for (ByteBuffer contents : dexFiles) {
            try {
                openEntry(contents);
            } catch (IOException failure) {
                unopened.add(failure);
            }
        }
        if (Android.ENABLED) {
            makePathList(new String[entryCount()], librarySearchPath);
        }
    }

    /** For a loader whose entries the VM opens, such as the application's. */
    BaseDexClassLoader(ClassLoader parent) {
        super(parent);
        if (Android.ENABLED) {
            String[] names = new String[entryCount()];
            for (int entry = 0; entry < names.length; entry++) {
                names[entry] = entryPath(entry);
            }
            makePathList(names, names.length > 0 ? Folders.librarySearchPath() : null);
        }
    }

    private void makePathList(String[] entryNames, String librarySearchPath) {
        pathList = new DexPathList(this, librarySearchPath);
        for (int entry = 0; entry < entryNames.length; entry++) {
            pathList.append(new DexFile(this, entry, entryNames[entry]));
        }
        pathList.suppress(unopened);
        handOverEntries(entryNames.length);
    }

    public void addDexPath(String dexPath) {
        pathList().addDexPath(dexPath, null);
    }

    public void addNativePath(Collection<String> directories) {
        pathList().addNativePath(directories);
    }

    public String getLdLibraryPath() {
        StringJoiner path = new StringJoiner(":");
        for (File directory : pathList().getNativeLibraryDirectories()) {
            path.add(directory.getPath());
        }
        return path.toString();
    }

    private DexPathList pathList() {
        if (pathList == null) {
            throw new UnsupportedOperationException("a loader has a pathList only in Android mode");
        }
        return pathList;
    }

    /** The VM calls this in place of searching the entries that it has handed over. */
    private Class<?> findInElements(String name) {
        return pathList.define(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = findInEntries(name);
        if (found != null) {
            return found;
        }
        ClassNotFoundException missing = new ClassNotFoundException(
                pathList == null ? name : "Didn't find class \"" + name + "\" on path: " + pathList);
        for (IOException reason : pathList == null ? unopened.toArray(new IOException[0]) : pathList.failures()) {
            missing.addSuppressed(reason);
        }
        throw missing;
    }

    @Override
    protected URL findResource(String name) {
        List<URL> first = resourceUrls(name, 1);
        return first.isEmpty() ? null : first.get(0);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(resourceUrls(name, Integer.MAX_VALUE));
    }

    private List<URL> resourceUrls(String name, int enough) {
        List<URL> urls = pathList == null ? new ArrayList<>() : Collections.list(pathList.findResources(name));
        for (int entry = 0, count = entryCount(); entry < count && urls.size() < enough; entry++) {
            if (hasResource(entry, name) && !isElement(entry)) {
                urls.add(resourceUrl(entry, name, null));
            }
        }
        return urls;
    }

    @Override
    public String findLibrary(String name) {
        return pathList == null ? null : pathList.findLibrary(name);
    }

    @Override
    public String toString() {
        if (pathList != null) {
            return getClass().getName() + "[" + pathList + "]";
        }
        List<String> paths = new ArrayList<>();
        for (int entry = 0, count = entryCount(); entry < count; entry++) {
            paths.add(Objects.toString(entryPath(entry), "(memory)"));
        }
        return getClass().getName() + paths;
    }

    /** Adds a file to the entries, and gives its number. */
    final int openEntry(String path) throws IOException {
        int entry = entryCount();
        requireNoFailure(openPath(path));
        return entry;
    }

    final int openEntry(ByteBuffer contents) throws IOException {
        byte[] copy = new byte[contents.remaining()];
        contents.duplicate().get(copy);
        int entry = entryCount();
        requireNoFailure(openBytes(copy));
        return entry;
    }

    private static void requireNoFailure(String failure) throws IOException {
        if (failure != null) {
            throw new IOException(failure);
        }
    }

    /** Defines the package of one of this loader's classes, if the manifest of its archive describes it. */
    public static void describePackage(BaseDexClassLoader loader, Class<?> member) {
        String name = member.getPackageName();
        int entry = loader.entryOf(member);
        if (entry < 0 || !loader.hasResource(entry, JarFile.MANIFEST_NAME)) {
            return;
        }
        try {
            Manifest manifest =
                    new Manifest(new ByteArrayInputStream(loader.readResource(entry, JarFile.MANIFEST_NAME)));
            Attributes facts = new Attributes(manifest.getMainAttributes());
            Attributes section = manifest.getAttributes(name.replace('.', '/').concat("/"));
            if (section != null) {
                facts.putAll(section);
            }
            boolean sealed = "true".equalsIgnoreCase(facts.getValue(Attributes.Name.SEALED));
            loader.definePackage(
                    name,
                    facts.getValue(Attributes.Name.SPECIFICATION_TITLE),
                    facts.getValue(Attributes.Name.SPECIFICATION_VERSION),
                    facts.getValue(Attributes.Name.SPECIFICATION_VENDOR),
                    facts.getValue(Attributes.Name.IMPLEMENTATION_TITLE),
                    facts.getValue(Attributes.Name.IMPLEMENTATION_VERSION),
                    facts.getValue(Attributes.Name.IMPLEMENTATION_VENDOR),
                    sealed ? loader.entryUrl(entry) : null);
        } catch (IOException | IllegalArgumentException unreadableOrDefinedMeanwhile) {
            // The caller goes on to define a package with no versions, unless there is one already.
        }
    }

    /** One class of each package that the loader has defined classes in, or only of the package that is named. */
    public static native Class<?>[] packageMembers(BaseDexClassLoader loader, String onlyName);

    /** The protection domain of one of this loader's classes: that of the entry which it came from. */
    public static ProtectionDomain domainOf(BaseDexClassLoader loader, Class<?> member) {
        return loader.domains.computeIfAbsent(loader.entryOf(member), entry -> {
            CodeSource source = new CodeSource(entry < 0 ? null : loader.entryUrl(entry), (Certificate[]) null);
            return new ProtectionDomain(source, null, loader, null);
        });
    }

    private URL entryUrl(int entry) {
        String path = entryPath(entry);
        try {
            return path == null ? null : new URL("file", "", ParseUtil.encodePath(path, false));
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** The VM knows no path for a file that it has read whole, so the one that it was opened by may be given. */
    final URL resourceUrl(int entry, String name, String givenPath) {
        String path = Objects.toString(entryPath(entry), Objects.toString(givenPath, "/(memory)"));
        String root = ParseUtil.encodePath(path, false);
        String encoded = ParseUtil.encodePath(name, false);
        try {
            if (path.endsWith("/")) {
                return new URL("file", "", root + encoded);
            }
            String prefix = "file:" + root + "!/";
            return new URL("jar", "", -1, prefix + encoded, new ArchiveHandler(this, entry, prefix));
        } catch (MalformedURLException impossible) {
            throw new InternalError(impossible);
        }
    }

    /** Lets the VM load through this loader with no call of {@code loadClass}, unless its class has its own. */
    private native void adopt(ClassLoader parent);

    /** Null, or why it could not be opened. */
    private native String openPath(String path);

    private native String openBytes(byte[] file);

    private native void handOverEntries(int count);

    private native boolean isElement(int entry);

    final native Class<?> defineFromEntry(int entry, String name, ClassLoader target);

    final native String[] classNames(int entry);

    private native Class<?> findInEntries(String name);

    private native int entryCount();

    /** An absolute path, which for a folder ends in a slash; null for bytes in memory. */
    private native String entryPath(int entry);

    /** The entry that a class came from, or -1 if it was defined from bytes. */
    private native int entryOf(Class<?> member);

    final native boolean hasResource(int entry, String name);

    final native byte[] readResource(int entry, String name) throws IOException;
}
