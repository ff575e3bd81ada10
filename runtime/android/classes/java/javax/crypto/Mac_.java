package javax.crypto;

import dalvik.run.Android;
import dalvik.run.crypto.DeviceProviders;
import java.security.Key;
import java.security.Provider;
import java.security.spec.AlgorithmParameterSpec;
import java.util.Iterator;
import sun.security.jca.GetInstance;

/** On Android the provider is not settled for good: a key that it does not take starts a new search. */
class Mac_ {
    private Provider provider;
    private MacSpi spi;
    private String algorithm;
    private Iterator<Provider.Service> serviceIterator;
    /** Null if the program named a provider. */
    private Object lock;

    public final void init(Key key) {
        reconsider(key);
        original$init(key);
    }

    public final void init(Key key, AlgorithmParameterSpec parameters) {
        reconsider(key);
        original$init(key, parameters);
    }

    private void reconsider(Key key) {
        if (Android.ENABLED && lock != null && (spi == null || DeviceProviders.refuses(provider, "Mac", algorithm, key))) {
            spi = null;
            serviceIterator = GetInstance.getServices("Mac", algorithm).iterator();
        }
    }

    private native void original$init(Key key);

    private native void original$init(Key key, AlgorithmParameterSpec parameters);
}
