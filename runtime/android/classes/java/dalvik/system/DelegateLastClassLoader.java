package dalvik.system;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;

/** Looks in the platform, then in its own files, and only then asks its parent. */
public final class DelegateLastClassLoader extends PathClassLoader {
    private final boolean delegateResourceLoading;

    public DelegateLastClassLoader(String dexPath, ClassLoader parent) {
        this(dexPath, null, parent, true);
    }

    public DelegateLastClassLoader(String dexPath, String librarySearchPath, ClassLoader parent) {
        this(dexPath, librarySearchPath, parent, true);
    }

    public DelegateLastClassLoader(
            String dexPath, String librarySearchPath, ClassLoader parent, boolean delegateResourceLoading) {
        super(dexPath, librarySearchPath, parent);
        this.delegateResourceLoading = delegateResourceLoading;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try {
            return getPlatformClassLoader().loadClass(name);
        } catch (ClassNotFoundException notOfPlatform) {
            return findHereOrInParent(name);
        }
    }

    private Class<?> findHereOrInParent(String name) throws ClassNotFoundException {
        try {
            return findClass(name);
        } catch (ClassNotFoundException notHere) {
            if (getParent() == null) {
                throw notHere;
            }
            return getParent().loadClass(name);
        }
    }

    @Override
    public URL getResource(String name) {
        URL found = getPlatformClassLoader().getResource(name);
        found = found != null ? found : findResource(name);
        return found == null && asksParent() ? getParent().getResource(name) : found;
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        List<URL> urls = Collections.list(getPlatformClassLoader().getResources(name));
        urls.addAll(Collections.list(findResources(name)));
        if (asksParent()) {
            urls.addAll(Collections.list(getParent().getResources(name)));
        }
        return Collections.enumeration(urls);
    }

    private boolean asksParent() {
        return delegateResourceLoading && getParent() != null;
    }
}
