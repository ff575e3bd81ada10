package sun.security.jca;

import dalvik.run.Android;
import dalvik.run.crypto.DeviceProviders;

public final class ProviderList_ {
    private ProviderList_(ProviderConfig[] configs, boolean allLoaded) {}

    static ProviderList fromSecurityProperties() {
        return Android.ENABLED ? DeviceProviders.list() : original$fromSecurityProperties();
    }

    /** A list that loads each provider when it is first needed. */
    public static ProviderList named(String... names) {
        ProviderConfig[] configs = new ProviderConfig[names.length];
        for (int i = 0; i < names.length; i++) {
            configs[i] = new ProviderConfig(names[i]);
        }
        return (ProviderList) (Object) new ProviderList_(configs, false);
    }

    private static native ProviderList original$fromSecurityProperties();
}
