package java.lang;

import dalvik.run.Define;
import java.util.Map;

/** The sandbox refuses each use of the environment, since a failed initializer would throw something else. */
final class ProcessEnvironment_ {
    static String getenv(String name) {
        checkAccess();
        return original$getenv(name);
    }

    static Map<String, String> getenv() {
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
