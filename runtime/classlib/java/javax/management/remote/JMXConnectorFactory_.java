package javax.management.remote;

import java.util.ServiceLoader;

class JMXConnectorFactory_ {
    /** No module has a name, so the JDK's own providers are known by their loader. */
    static <P> boolean isSystemProvider(ServiceLoader.Provider<P> provider) {
        return provider.type().getClassLoader() == null;
    }
}
