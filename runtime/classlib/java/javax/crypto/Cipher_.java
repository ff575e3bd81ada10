package javax.crypto;

import dalvik.run.crypto.AndroidNames;
import java.security.Provider;

/** Takes Android's names for ciphers and providers. */
class Cipher_ {
    public static final Cipher getInstance(String name) {
        return original$getInstance(AndroidNames.transformation(name));
    }

    public static final Cipher getInstance(String name, String provider) {
        return AndroidNames.isBuiltIn(provider) ? getInstance(name) : original$getInstance(name, provider);
    }

    public static final Cipher getInstance(String name, Provider provider) {
        return original$getInstance(AndroidNames.isOfLibrary(provider) ? AndroidNames.transformation(name) : name, provider);
    }

    private static native Cipher original$getInstance(String name);

    private static native Cipher original$getInstance(String name, String provider);

    private static native Cipher original$getInstance(String name, Provider provider);
}
