package java.lang.reflect;

import dalvik.run.Android;
import java.util.List;

final class ProxyGenerator_ {
    static byte[] generateProxyClass(ClassLoader loader, String name, List<Class<?>> interfaces, int flags) {
        byte[] classFile = original$generateProxyClass(loader, name, interfaces, flags);
        return Android.ENABLED ? ArtProxyCalls.redirect(classFile) : classFile;
    }

    private static native byte[] original$generateProxyClass(ClassLoader loader, String name, List<Class<?>> interfaces, int flags);
}
