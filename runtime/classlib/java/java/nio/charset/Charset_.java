package java.nio.charset;

import dalvik.run.Startup;
import sun.nio.cs.UTF_8;

public abstract class Charset_ {
    private static volatile Charset defaultCharset;

    /** Boot does not ask for it, so the program may have changed the property by now; that must not count. */
    public static Charset defaultCharset() {
        if (defaultCharset == null) {
            String name = Startup.property("file.encoding");
            Charset named = name.equals("UTF-8") ? null : lookup(name);
            defaultCharset = named != null ? named : UTF_8.INSTANCE;
        }
        return defaultCharset;
    }

    public static Charset forName(String name, Charset fallback) {
        try {
            Charset named = lookup(name);
            return named != null ? named : fallback;
        } catch (IllegalCharsetNameException illegal) {
            return fallback;
        }
    }

    private static native Charset lookup(String name);
}
