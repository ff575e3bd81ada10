package sun.security.jca;

import dalvik.run.Android;
import dalvik.run.crypto.AndroidNames;
import dalvik.run.crypto.DeviceProviders;
import java.security.NoSuchAlgorithmException;
import java.security.Provider;
import java.security.Provider.Service;
import java.util.List;

class GetInstance_ {
    public static Service getService(String type, String algorithm, String provider) throws NoSuchAlgorithmException {
        // Outside Android mode, any of the JDK's providers stands in for one of Android's.
        if (AndroidNames.isBuiltIn(provider)) {
            return GetInstance.getService(type, algorithm);
        }
        return stillOffered(original$getService(type, algorithm, provider), algorithm);
    }

    public static Service getService(String type, String algorithm, Provider provider) throws NoSuchAlgorithmException {
        return stillOffered(original$getService(type, algorithm, provider), algorithm);
    }

    private static Service stillOffered(Service service, String algorithm) throws NoSuchAlgorithmException {
        if (Android.ENABLED) {
            DeviceProviders.refuseIfWithdrawn(service, algorithm);
        }
        return service;
    }

    public static List<Service> getServices(String type, String algorithm) {
        boolean isShared = Android.ENABLED && DeviceProviders.shared(type, algorithm) != null;
        return isShared ? Providers_.installed().getServices(type, algorithm) : original$getServices(type, algorithm);
    }

    public static GetInstance.Instance getInstance(String type, Class<?> base, String algorithm) {
        Service shared = Android.ENABLED ? DeviceProviders.shared(type, algorithm) : null;
        if (shared != null) {
            try {
                return GetInstance.getInstance(shared, base);
            } catch (NoSuchAlgorithmException cannotBeMade) {
                // The full search goes on to the other providers.
            }
        }
        return original$getInstance(type, base, algorithm);
    }

    private static native Service original$getService(String type, String algorithm, String provider);

    private static native Service original$getService(String type, String algorithm, Provider provider);

    private static native List<Service> original$getServices(String type, String algorithm);

    private static native GetInstance.Instance original$getInstance(String type, Class<?> base, String algorithm);
}
