package java.lang.reflect;

import dalvik.run.Android;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import jdk.internal.access.JavaLangAccess;
import jdk.internal.loader.ClassLoaderValue;

final class Proxy$ProxyBuilder_ {
    private static JavaLangAccess JLA;
    private static AtomicLong nextUniqueNumber;
    private static ClassLoaderValue<Boolean> reverseProxyCache;

    /** On Android a proxy of public interfaces is in no package. Any other is in theirs, as in the JDK. */
    private static Class<?> defineProxyClass(Module module, List<Class<?>> interfaces) {
        if (!Android.ENABLED || !module.isNamed()) {
            return original$defineProxyClass(module, interfaces);
        }
        String name = "$Proxy" + nextUniqueNumber.getAndIncrement();
        ClassLoader loader = module.getClassLoader();
        byte[] classFile = ProxyGenerator.generateProxyClass(loader, name, interfaces, Modifier.PUBLIC | Modifier.FINAL);
        Class<?> made = JLA.defineClass(loader, name, classFile, null, null);
        reverseProxyCache.sub(made).putIfAbsent(loader, Boolean.TRUE);
        return made;
    }

    private static native Class<?> original$defineProxyClass(Module module, List<Class<?>> interfaces);
}
