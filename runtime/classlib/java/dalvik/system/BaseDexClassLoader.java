package dalvik.system;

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
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import sun.net.www.ParseUtil;

/** A class loader over DEX files, archives and folders. The VM opens and searches them; they are its entries. */
public class BaseDexClassLoader extends ClassLoader {
    private final ConcurrentHashMap<Integer, ProtectionDomain> domains = new ConcurrentHashMap<>();

    /** Why the files that could not be opened were left out. As on Android, that is not an error in itself. */
    private final String[] unopened;

    public BaseDexClassLoader(String dexPath, File optimizedDirectory, String librarySearchPath, ClassLoader parent) {
        super(parent);
        unopened = openPath(Objects.requireNonNull(dexPath, "dexPath"), parent);
    }

    BaseDexClassLoader(ByteBuffer[] dexFiles, ClassLoader parent) {
        super(parent);
        byte[][] copies = new byte[dexFiles.length][];
        for (int i = 0; i < copies.length; i++) {
            copies[i] = new byte[dexFiles[i].remaining()];
            dexFiles[i].duplicate().get(copies[i]);
        }
        unopened = openBytes(copies, parent);
    }

    /** For the application's loader, whose entries are already open. */
    BaseDexClassLoader(ClassLoader parent) {
        super(parent);
        unopened = new String[0];
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        Class<?> found = findInEntries(name);
        if (found != null) {
            return found;
        }
        ClassNotFoundException missing = new ClassNotFoundException(name);
        for (String reason : unopened) {
            missing.addSuppressed(new IOException(reason));
        }
        throw missing;
    }

    @Override
    protected URL findResource(String name) {
        for (int entry = 0, count = entryCount(); entry < count; entry++) {
            if (hasResource(entry, name)) {
                return resourceUrl(entry, name);
            }
        }
        return null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        List<URL> urls = new ArrayList<>();
        for (int entry = 0, count = entryCount(); entry < count; entry++) {
            if (hasResource(entry, name)) {
                urls.add(resourceUrl(entry, name));
            }
        }
        return Collections.enumeration(urls);
    }

    /** Always null: native libraries do not run here. */
    @Override
    public String findLibrary(String name) {
        return null;
    }

    @Override
    public String toString() {
        List<String> paths = new ArrayList<>();
        for (int entry = 0, count = entryCount(); entry < count; entry++) {
            paths.add(Objects.toString(entryPath(entry), "(memory)"));
        }
        return getClass().getName() + paths;
    }

    /** Defines the package of one of this loader's classes, if the manifest of its archive describes it. */
    public static void describePackage(BaseDexClassLoader loader, Class<?> member) {
        String name = member.getPackageName();
        int entry = loader.entryOf(member);
        if (entry < 0 || !loader.hasResource(entry, JarFile.MANIFEST_NAME)) {
            return;
        }
        try {
            Manifest manifest = new Manifest(new ByteArrayInputStream(loader.readResource(entry, JarFile.MANIFEST_NAME)));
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

    private URL resourceUrl(int entry, String name) {
        String path = Objects.toString(entryPath(entry), "/(memory)");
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

    private native String[] openPath(String path, ClassLoader parent);

    private native String[] openBytes(byte[][] files, ClassLoader parent);

    private native Class<?> findInEntries(String name);

    private native int entryCount();

    /** An absolute path, which for a folder ends in a slash; null for bytes in memory. */
    private native String entryPath(int entry);

    /** The entry that a class came from, or -1 if it was defined from bytes. */
    private native int entryOf(Class<?> member);

    final native boolean hasResource(int entry, String name);

    final native byte[] readResource(int entry, String name) throws IOException;
}
