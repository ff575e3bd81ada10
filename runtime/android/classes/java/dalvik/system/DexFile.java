package dalvik.system;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;

/** A file of classes that belongs to no loader: they are defined in whichever one asks. */
public final class DexFile {
    /** The VM keeps an open file as an entry of some loader. */
    private record Cookie(BaseDexClassLoader holder, int entry) {}

    private Object mCookie;
    private String mFileName;

    public DexFile(File file) throws IOException {
        this(file.getPath());
    }

    public DexFile(String fileName) throws IOException {
        BaseDexClassLoader holder = new BaseDexClassLoader((ClassLoader) null);
        mCookie = new Cookie(holder, holder.openEntry(fileName));
        mFileName = fileName;
    }

    DexFile(ByteBuffer contents) throws IOException {
        BaseDexClassLoader holder = new BaseDexClassLoader((ClassLoader) null);
        mCookie = new Cookie(holder, holder.openEntry(contents));
    }

    DexFile(BaseDexClassLoader holder, int entry, String fileName) {
        mCookie = new Cookie(holder, entry);
        mFileName = fileName;
    }

    /** As on Android since 8, nothing is written to the output. */
    public static DexFile loadDex(String sourcePathName, String outputPathName, int flags) throws IOException {
        return new DexFile(sourcePathName);
    }

    /** Null for a file in memory. */
    public String getName() {
        return mFileName;
    }

    public Class<?> loadClass(String name, ClassLoader loader) {
        return loadClassBinaryName(name.replace('/', '.'), loader, null);
    }

    /** Null if the file has no such class, or lacks one that it extends. */
    public Class<?> loadClassBinaryName(String name, ClassLoader loader, List<Throwable> suppressed) {
        try {
            return define(name.replace('/', '.'), Objects.requireNonNull(loader, "the boot loader takes no classes"));
        } catch (NoClassDefFoundError incomplete) {
            if (suppressed != null) {
                suppressed.add(incomplete);
            }
            return null;
        }
    }

    public Enumeration<String> entries() {
        if (!(mCookie instanceof Cookie cookie)) {
            throw new NullPointerException("the DexFile is closed");
        }
        return Collections.enumeration(Arrays.asList(cookie.holder.classNames(cookie.entry)));
    }

    /** Its classes stay in use. */
    public void close() throws IOException {
        mCookie = null;
    }

    @Override
    public String toString() {
        return mFileName != null ? mFileName : "InMemoryDexFile[cookie=" + System.identityHashCode(mCookie) + "]";
    }

    Class<?> define(String name, ClassLoader loader) {
        return mCookie instanceof Cookie cookie ? cookie.holder.defineFromEntry(cookie.entry, name, loader) : null;
    }

    URL findResource(String name) {
        if (mCookie instanceof Cookie cookie && cookie.holder.hasResource(cookie.entry, name)) {
            return cookie.holder.resourceUrl(cookie.entry, name, mFileName);
        }
        return null;
    }
}
