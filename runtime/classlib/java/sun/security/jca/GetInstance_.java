package sun.security.jca;

import dalvik.run.crypto.AndroidNames;
import java.security.NoSuchAlgorithmException;
import java.security.Provider.Service;

class GetInstance_ {
    /** Any of the JDK's providers stands in for one of Android's. */
    public static Service getService(String type, String algorithm, String provider) throws NoSuchAlgorithmException {
        return AndroidNames.isBuiltIn(provider) ? GetInstance.getService(type, algorithm) : original$getService(type, algorithm, provider);
    }

    private static native Service original$getService(String type, String algorithm, String provider);
}
