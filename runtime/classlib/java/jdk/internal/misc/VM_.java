package jdk.internal.misc;

import dalvik.run.Startup;
import java.util.Collections;
import java.util.Map;
import jdk.internal.util.SystemProps;

/** Boot has no phases, so the VM is fully up whenever anything asks. */
class VM_ {
    private static final int SYSTEM_BOOTED = 4;

    private static volatile int initLevel;
    private static Object lock;
    private static int classFileMajorVersion;

    static {
        lock = new Object();
        initLevel = SYSTEM_BOOTED;
        classFileMajorVersion = 61;
    }

    public static String getSavedProperty(String key) {
        return Startup.property(key);
    }

    public static Map<String, String> getSavedProperties() {
        return Collections.unmodifiableMap(SystemProps.initProperties());
    }

    public static long maxDirectMemory() {
        String limit = Startup.property("sun.nio.MaxDirectMemorySize");
        return limit == null ? Runtime.getRuntime().maxMemory() : Long.parseLong(limit);
    }
}
