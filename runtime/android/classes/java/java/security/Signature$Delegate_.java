package java.security;

import dalvik.run.Android;
import dalvik.run.crypto.Jdk;
import java.util.Iterator;
import sun.security.jca.Providers_;

/** Android searches for a provider at each {@code init}. Parameters that were set before it are therefore lost. */
class Signature$Delegate_ {
    private SignatureSpi sigSpi;
    private Iterator<Provider.Service> serviceIterator;
    /** Null if the program named a provider. */
    private Object lock;

    protected void engineInitVerify(PublicKey key) {
        reconsider(key);
        original$engineInitVerify(key);
    }

    protected void engineInitSign(PrivateKey key) {
        reconsider(key);
        original$engineInitSign(key);
    }

    protected void engineInitSign(PrivateKey key, SecureRandom random) {
        reconsider(key);
        original$engineInitSign(key, random);
    }

    private void reconsider(Key key) {
        Signature self = (Signature) (Object) this;
        if (Android.ENABLED && lock != null && key != null && self.provider != null && !Jdk.owns(self.provider.getClass())) {
            sigSpi = null;
            serviceIterator = Providers_.installed().getServices("Signature", self.getAlgorithm()).iterator();
        }
    }

    private native void original$engineInitVerify(PublicKey key);

    private native void original$engineInitSign(PrivateKey key);

    private native void original$engineInitSign(PrivateKey key, SecureRandom random);
}
