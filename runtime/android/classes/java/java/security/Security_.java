package java.security;

import dalvik.run.Android;
import dalvik.run.crypto.DeviceProviders;
import java.util.Properties;

final class Security_ {
    private static Properties props;

    private static void initialize() {
        original$initialize();
        if (Android.ENABLED) {
            DeviceProviders.adjust(props);
        }
    }

    private static native void original$initialize();
}
