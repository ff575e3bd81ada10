package sun.security.jca;

import dalvik.run.Android;
import dalvik.run.crypto.Jdk;

public class Providers_ {
    public static ProviderList getProviderList() {
        return Android.ENABLED && Jdk.isAsking() ? Jdk.PROVIDERS : original$getProviderList();
    }

    /** The providers that the program sees, whoever asks. */
    public static ProviderList installed() {
        return getSystemProviderList();
    }

    private static native ProviderList original$getProviderList();

    private static native ProviderList getSystemProviderList();
}
