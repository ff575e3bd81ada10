package jdk.internal.util;

import dalvik.run.Startup;
import java.util.HashMap;
import java.util.Map;

final class SystemProps_ {
    public static Map<String, String> initProperties() {
        String[] pairs = Startup.properties();
        Map<String, String> properties = new HashMap<>(pairs.length);
        for (int i = 0; i < pairs.length; i += 2) {
            properties.put(pairs[i], pairs[i + 1]);
        }
        return properties;
    }
}
