package javax.crypto;

import dalvik.run.Android;
import dalvik.run.crypto.AndroidNames;
import dalvik.run.crypto.Jdk;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import jdk.internal.reflect.Reflection;

/** In Android mode, finds a provider as a device does. Otherwise it takes Android's names for ciphers and providers. */
class Cipher_ {
    Provider provider;

    public static final Cipher getInstance(String name) throws NoSuchAlgorithmException {
        if (Android.ENABLED) {
            Class<?> caller = Reflection.getCallerClass();
            return caller != null && Jdk.owns(caller) ? original$getInstance(name) : CipherChoice.create(name, null);
        }
        return original$getInstance(AndroidNames.transformation(name));
    }

    public static final Cipher getInstance(String name, String provider) throws NoSuchAlgorithmException {
        return AndroidNames.isBuiltIn(provider) ? getInstance(name) : original$getInstance(name, provider);
    }

    public static final Cipher getInstance(String name, Provider provider) throws NoSuchAlgorithmException {
        if (Android.ENABLED && provider != null && !Jdk.owns(provider.getClass())) {
            return CipherChoice.create(name, provider);
        }
        return original$getInstance(AndroidNames.isOfLibrary(provider) ? AndroidNames.transformation(name) : name, provider);
    }

    private static native Cipher original$getInstance(String name);

    private static native Cipher original$getInstance(String name, String provider);

    private static native Cipher original$getInstance(String name, Provider provider);
}
