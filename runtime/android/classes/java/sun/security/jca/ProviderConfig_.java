package sun.security.jca;

import dalvik.run.Android;
import dalvik.run.crypto.DeviceProviders;
import java.security.Provider;

final class ProviderConfig_ {
    private String provName;

    private Provider doLoadProvider() {
        Provider ofDevice = Android.ENABLED ? DeviceProviders.create(provName) : null;
        return ofDevice != null ? ofDevice : original$doLoadProvider();
    }

    private native Provider original$doLoadProvider();
}
