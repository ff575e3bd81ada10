package java.security;

import dalvik.run.Android;
import dalvik.run.crypto.Jdk;

class KeyStore_ {
    /** The JDK reads its trusted certificates as a store of the default type, and its providers have no BKS. */
    public static final String getDefaultType() {
        return Android.ENABLED && Jdk.isAsking() ? "pkcs12" : original$getDefaultType();
    }

    private static native String original$getDefaultType();
}
