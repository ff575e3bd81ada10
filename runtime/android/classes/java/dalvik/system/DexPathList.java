package dalvik.system;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipFile;

/**
 * Where a loader looks for classes, resources and native libraries. Packers, multidex and hot-fix libraries reach in
 * by reflection, so the private members have Android's names, and each search reads them afresh.
 */
public final class DexPathList {
    private ClassLoader definingContext;
    private Element[] dexElements = {};
    private IOException[] dexElementsSuppressedExceptions;
    NativeLibraryElement[] nativeLibraryPathElements;
    private List<File> nativeLibraryDirectories;
    private List<File> systemNativeLibraryDirectories = splitPaths("/system/lib64:/system_ext/lib64");

    static class Element {
        private File path;
        private DexFile dexFile;

        public Element(DexFile dexFile, File dexZipPath) {
            this.dexFile = dexFile;
            path = dexZipPath;
        }

        public Element(DexFile dexFile) {
            this(dexFile, null);
        }

        public Element(File directory, boolean isDirectory, File zip, DexFile dexFile) {
            this(dexFile, isDirectory ? directory : zip);
        }

        public Class<?> findClass(String name, ClassLoader definingContext, List<Throwable> suppressed) {
            return dexFile == null ? null : dexFile.loadClassBinaryName(name, definingContext, suppressed);
        }

        public URL findResource(String name) {
            return dexFile == null ? null : dexFile.findResource(name);
        }

        @Override
        public String toString() {
            return path == null ? "dex file \"" + dexFile + "\"" : "zip file \"" + path + "\"";
        }
    }

    static class NativeLibraryElement {
        private File path;
        /** The folder within the archive at {@code path}, if that is one. */
        private String zipDir;

        public NativeLibraryElement(File directory) {
            this(directory, null);
        }

        public NativeLibraryElement(File zip, String zipDir) {
            path = zip;
            this.zipDir = zipDir;
        }

        public String findNativeLibrary(String fileName) {
            try {
                if (zipDir == null) {
                    File library = new File(path, fileName);
                    return library.isFile() ? library.getPath() : null;
                }
                try (ZipFile zip = new ZipFile(path)) {
                    String name = zipDir + "/" + fileName;
                    return zip.getEntry(name) != null ? path + "!/" + name : null;
                }
            } catch (IOException | SecurityException unreadable) {
                return null;
            }
        }

        @Override
        public String toString() {
            return zipDir == null ? "directory \"" + path + "\"" : "zip file \"" + path + "\", dir \"" + zipDir + "\"";
        }
    }

    DexPathList(ClassLoader definingContext, String librarySearchPath) {
        this.definingContext = definingContext;
        nativeLibraryDirectories = splitPaths(librarySearchPath);
        nativeLibraryPathElements = makePathElements(allLibraryDirectories());
    }

    public DexPathList(ClassLoader definingContext, String dexPath, String librarySearchPath, File optimizedDirectory) {
        this(definingContext, librarySearchPath);
        addDexPath(dexPath, optimizedDirectory);
    }

    public void addDexPath(String dexPath, File optimizedDirectory) {
        List<IOException> failures = new ArrayList<>();
        append(makeDexElements(splitPaths(dexPath), optimizedDirectory, failures, definingContext));
        suppress(failures);
    }

    public void addNativePath(Collection<String> directories) {
        List<File> files = new ArrayList<>();
        for (String directory : directories) {
            files.add(new File(directory));
        }
        nativeLibraryPathElements = join(nativeLibraryPathElements, makePathElements(files));
    }

    public List<File> getNativeLibraryDirectories() {
        return nativeLibraryDirectories;
    }

    public Class<?> findClass(String name, List<Throwable> suppressed) {
        for (Element element : dexElements) {
            Class<?> found = element.findClass(name, definingContext, suppressed);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    public Enumeration<URL> findResources(String name) {
        List<URL> urls = new ArrayList<>();
        for (Element element : dexElements) {
            URL url = element.findResource(name);
            if (url != null) {
                urls.add(url);
            }
        }
        return Collections.enumeration(urls);
    }

    public String findLibrary(String name) {
        for (NativeLibraryElement element : nativeLibraryPathElements) {
            String found = element.findNativeLibrary(System.mapLibraryName(name));
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    @Override
    public String toString() {
        return "DexPathList[" + Arrays.toString(dexElements) + ",nativeLibraryDirectories=" + allLibraryDirectories()
                + "]";
    }

    /** As {@link #findClass}, but a class whose superclass is missing is an error that names that one. */
    Class<?> define(String name) {
        for (Element element : dexElements) {
            Class<?> found = element.dexFile == null ? null : element.dexFile.define(name, definingContext);
            if (found != null) {
                return found;
            }
        }
        return null;
    }

    void append(DexFile file) {
        append(new Element[] {elementOf(file)});
    }

    void suppress(List<IOException> failures) {
        if (!failures.isEmpty()) {
            dexElementsSuppressedExceptions = join(failures(), failures.toArray(new IOException[0]));
        }
    }

    IOException[] failures() {
        return dexElementsSuppressedExceptions == null ? new IOException[0] : dexElementsSuppressedExceptions;
    }

    private void append(Element[] more) {
        dexElements = join(dexElements, more);
    }

    private List<File> allLibraryDirectories() {
        List<File> all = new ArrayList<>(nativeLibraryDirectories);
        all.addAll(systemNativeLibraryDirectories);
        return all;
    }

    private static Element elementOf(DexFile file) {
        String name = file.getName();
        return new Element(file, name == null || name.endsWith(".dex") ? null : new File(name));
    }

    private static Element[] makeDexElements(
            List<File> files, File optimizedDirectory, List<IOException> suppressed, ClassLoader loader,
                    boolean isTrusted) {
        return makePathElements(files, optimizedDirectory, suppressed);
    }

    private static Element[] makeDexElements(
            List<File> files, File optimizedDirectory, List<IOException> suppressed, ClassLoader loader) {
        return makePathElements(files, optimizedDirectory, suppressed);
    }

    private static Element[] makePathElements(List<File> files, File optimizedDirectory, List<IOException> suppressed) {
        List<Element> elements = new ArrayList<>();
        for (File file : files) {
            try {
                elements.add(elementOf(new DexFile(file)));
            } catch (IOException unopened) {
                suppressed.add(unopened);
            }
        }
        return elements.toArray(new Element[0]);
    }

    public static Element[] makeInMemoryDexElements(ByteBuffer[] dexFiles, List<IOException> suppressed) {
        List<Element> elements = new ArrayList<>();
        for (ByteBuffer contents : dexFiles) {
            try {
                elements.add(new Element(new DexFile(contents)));
            } catch (IOException unopened) {
                suppressed.add(unopened);
            }
        }
        return elements.toArray(new Element[0]);
    }

    private static NativeLibraryElement[] makePathElements(List<File> directories) {
        NativeLibraryElement[] elements = new NativeLibraryElement[directories.size()];
        for (int i = 0; i < elements.length; i++) {
            String path = directories.get(i).getPath();
            int split = path.indexOf("!/");
            elements[i] = split < 0
                    ? new NativeLibraryElement(directories.get(i))
                    : new NativeLibraryElement(new File(path.substring(0, split)), path.substring(split + 2));
        }
        return elements;
    }

    private static List<File> splitPaths(String paths) {
        List<File> files = new ArrayList<>();
        for (String path : paths == null ? new String[0] : paths.split(":")) {
            if (!path.isEmpty()) {
                files.add(new File(path));
            }
        }
        return files;
    }

    private static <T> T[] join(T[] first, T[] second) {
        T[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }
}
