package java.nio.charset;

import dalvik.run.Android;
import dalvik.run.Startup;
import sun.nio.cs.UTF_8;

public abstract class Charset_ {
    private static volatile Charset defaultCharset;

    /** Boot does not ask for it, so the program may have changed the property by now; that must not count. */
    public static Charset defaultCharset() {
        if (defaultCharset == null) {
            String name = Startup.property("file.encoding");
            Charset named = name.equals("UTF-8") || Android.ENABLED ? null : lookup(name);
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

    private static Charset lookup(String name) {
        Charset found = original$lookup(name);
        return found != null && Android.ENABLED ? asOnAndroid(found) : found;
    }

    /** Android gives this older name the table that extends it. */
    private static Charset asOnAndroid(Charset charset) {
        return charset.name().equals("GB2312") ? original$lookup("GBK") : charset;
    }

    private static native Charset original$lookup(String name);
}
