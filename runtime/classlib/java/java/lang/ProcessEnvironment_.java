package java.lang;

import dalvik.run.Android;
import dalvik.run.Define;
import dalvik.run.libcore.DeviceEnvironment;
import java.util.Map;
import java.util.Objects;

/** The sandbox refuses each use of the environment, since a failed initializer would throw something else. */
final class ProcessEnvironment_ {
    static String getenv(String name) {
        if (Android.ENABLED) {
            return DeviceEnvironment.VARIABLES.get(Objects.requireNonNull(name, "name == null"));
        }
        checkAccess();
        return original$getenv(name);
    }

    static Map<String, String> getenv() {
        if (Android.ENABLED) {
            return DeviceEnvironment.VARIABLES;
        }
        checkAccess();
        return original$getenv();
    }

    static Map<String, String> environment() {
        checkAccess();
        return original$environment();
    }

    @Define
    private static native void checkAccess();

    private static native String original$getenv(String name);

    private static native Map<String, String> original$getenv();

    private static native Map<String, String> original$environment();
}
