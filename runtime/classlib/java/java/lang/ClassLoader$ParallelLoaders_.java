package java.lang;

import dalvik.system.BaseDexClassLoader;
import dalvik.system.DexClassLoader;
import dalvik.system.InMemoryDexClassLoader;
import dalvik.system.PathClassLoader;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/** The loaders of DEX are registered here, since initializers of their own would run at every boot. */
class ClassLoader$ParallelLoaders_ {
    private static Set<Class<? extends ClassLoader>> loaderTypes;

    static {
        loaderTypes = Collections.newSetFromMap(new WeakHashMap<>());
        Collections.addAll(
                loaderTypes,
                ClassLoader.class,
                BaseDexClassLoader.class,
                DexClassLoader.class,
                InMemoryDexClassLoader.class,
                PathClassLoader.class);
    }
}
